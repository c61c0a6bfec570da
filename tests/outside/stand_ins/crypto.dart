import 'dart:convert';
import 'dart:io';

const sha256 = _Sha256();

class _Sha256 {
  const _Sha256();

  Object convert(List<int> bytes) {
    final done = Process.runSync('sh', ['-c', r'printf %s "$0" | sha256sum', utf8.decode(bytes)]);
    return done.stdout.substring(0, 64);
  }
}
