"""A stand-in for a later release: its answers gain all that the docs say they may."""

from flask import abort, request

from service.app import create_app

app = create_app()


def with_more(value):
    """An unknown field in each object, but not in a state, which stays as it was issued."""
    if isinstance(value, list):
        return list(map(with_more, value))
    if not isinstance(value, dict):
        return value
    inner = {key: each if key == "state" else with_more(each) for key, each in value.items()}
    return inner | {"added_later": {"values": [1, "two"]}}


@app.before_request
def require_seen():
    """Or a program could pass by leaving it out."""
    if request.path.endswith("/verify") and not request.json.get("seen"):
        abort(400, "Send `seen` too.")


@app.after_request
def add_more(answer):
    if body := answer.get_json(silent=True):
        if "state" in body:
            body["events"].insert(0, {"type": "added_later", "step": body["state"]["step"]})
        answer.data = app.json.dumps(with_more(body))
    return answer
