// The API has no dates.
class DateFormat {
  DateFormat(String pattern);
  String format(DateTime date) => throw UnimplementedError();
}
