// The generated models use this only in `==`.
class DeepCollectionEquality {
  const DeepCollectionEquality();
  bool equals(Object? one, Object? other) => throw UnimplementedError();
}
