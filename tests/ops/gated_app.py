"""The service, with a route that keeps the turn for costly work until it is told to let go."""

import sys
import threading

from service.api import gate
from service.app import create_app
from service.ops.adapter import QUICK
from service.ops.uploads import Upload

app = create_app()
holding, released = threading.Event(), threading.Event()


@app.get("/hold")
def hold():
    released.clear()
    gate.wait_for_turn()
    holding.set()
    released.wait(60)
    holding.clear()
    gate.end_turn()
    return {}


@app.get("/held-bytes")
def held_bytes():
    return {"held": Upload._held_by_all}


@app.get("/is-held")
def is_held():
    return {"held": holding.wait(20)}


@app.get("/release")
def release():
    released.set()
    return {}


@app.get("/switch-interval")
def switch_interval():
    return {"seconds": sys.getswitchinterval(), "quick": len(QUICK)}
