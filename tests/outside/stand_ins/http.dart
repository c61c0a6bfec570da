// As much of the package `http` as the generated client uses for JSON, over dart:io.
import 'dart:convert';
import 'dart:io';
import 'dart:typed_data';

class Client {
  final _inner = HttpClient();

  Future<HttpClientResponse> send(AbortableRequest request) async {
    final sending = await _inner.openUrl(request.method, request.url);
    request.headers.forEach(sending.headers.set);
    return (sending..add(utf8.encode(request.body))).close();
  }

  void close() => _inner.close();
}

class AbortableRequest {
  AbortableRequest(this.method, this.url, {Future<void>? abortTrigger});

  final String method;
  final Uri url;
  final headers = <String, String>{};
  String body = '';
  // For other kinds of body, which this API does not have.
  dynamic bodyBytes, bodyFields, contentLength, fields, files, sink;
}

class Response {
  Response._(this.statusCode, this.headers, this.bodyBytes);

  final int statusCode;
  final Map<String, String> headers;
  final Uint8List bodyBytes;
  String get body => latin1.decode(bodyBytes);

  static Future<Response> fromStream(HttpClientResponse answer) async {
    final headers = <String, String>{};
    answer.headers.forEach((name, values) => headers[name] = values.join(','));
    final bytes = await answer.expand((piece) => piece).toList();
    return Response._(answer.statusCode, headers, Uint8List.fromList(bytes));
  }
}

typedef AbortableStreamedRequest = AbortableRequest;
typedef AbortableMultipartRequest = AbortableRequest;
typedef MultipartRequest = AbortableRequest;

abstract class MultipartFile {
  int get length;
  Stream<List<int>> finalize();
}

class ClientException implements Exception {}
