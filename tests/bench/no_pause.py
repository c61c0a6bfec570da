"""The service without its pause after parsing a large body."""

from service.api import gate
from service.app import create_app

assert gate.make_amends
gate.make_amends = lambda: None
app = create_app()
