"""What the environment can set. The README lists each."""

import os

SERVICE = os.environ.get("ROOMS_SERVICE", "http://127.0.0.1:8000").rstrip("/")
DATABASE = os.environ.get("ROOMS_DATABASE", "rooms.db")
ID_PREFIX = os.environ.get("ROOMS_ID_PREFIX", "")
TURN_SECONDS = float(os.environ.get("ROOMS_TURN_SECONDS", 30))
# Long enough for a phone to show the move before.
COMPUTER_SECONDS = min(2, TURN_SECONDS / 4)
