"""The yardstick: a bare Flask route that echoes JSON, under the service's gunicorn settings."""

import sys

from flask import Flask, jsonify, request

from service.ops import server

app = Flask(__name__)


@app.post("/v1/games/roll")
@app.post("/v1/games/play")
def echo():
    return jsonify(request.get_json())


if __name__ == "__main__":
    server.run(app, server.listen("127.0.0.1", int(sys.argv[1])), workers=1)
