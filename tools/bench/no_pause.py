"""The service without its pause before parsing a large body."""

from service.api import body
from service.app import create_app

assert body._PARSING_SECONDS_A_BYTE
body._PARSING_SECONDS_A_BYTE = 0
app = create_app()
