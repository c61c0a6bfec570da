"""Writes the rooms into a folder that stands alone, for `make copy-rooms TO=folder`."""

import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main(folder: str) -> None:
    to = Path(folder).expanduser().resolve()
    if not folder or (to.exists() and (to.is_file() or any(to.iterdir()))):
        sys.exit("Name a new or empty folder: make copy-rooms TO=folder")
    leftovers = shutil.ignore_patterns("__pycache__", "*.db*")
    shutil.copytree(ROOT / "examples/rooms", to, ignore=leftovers, dirs_exist_ok=True)
    for part in ("web/shared", "web/verify"):
        shutil.copytree(ROOT / "service" / part, to / part)
    shutil.copy(ROOT / "LICENSE", to)
    print(f"The rooms are in {to}. Its README says how to start them.")


if __name__ == "__main__":
    main(sys.argv[1])
