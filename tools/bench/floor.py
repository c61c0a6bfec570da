"""The floor: a bare Flask route that echoes JSON, for gunicorn's gthread worker."""

from flask import Flask, jsonify, request

app = Flask(__name__)


@app.post("/v1/games/roll")
@app.post("/v1/games/play")
def echo():
    return jsonify(request.get_json())
