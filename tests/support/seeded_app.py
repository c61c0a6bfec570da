"""The service, with dice and game ids that each test starts afresh from one seed."""

import random
from types import SimpleNamespace

from service.api import routes
from service.app import create_app
from service.fairness import sealing
from service.game.dice import seeded_dice

app, rng = create_app(), random.Random(1)
routes.secure_dice = lambda: seeded_dice(str(rng.random()))
sealing.secrets = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())


@app.post("/reseed")
def reseed():
    rng.seed(1)
    return {}
