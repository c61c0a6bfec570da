"""Writes the rooms into a folder that stands alone, for `make copy-rooms TO=folder`."""

import re
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ROOMS, WEB = ROOT / "docs/examples/rooms", ROOT / "service/web"
# A path to a script, a style or an image, as an import or an attribute has it.
MENTION = re.compile(r'"((?:\.\.?|web)/[\w./-]+\.(?:js|css|svg))"')


def add_web_files(file: Path, to: Path) -> None:
    """Copy what `file` loads from `web/`, and what that loads in turn."""
    base = to if file.suffix == ".html" else file.parent
    for mention in MENTION.findall(file.read_text(encoding="utf-8")):
        if not (wanted := (base / mention).resolve()).exists():
            wanted.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(WEB / wanted.relative_to(to / "web"), wanted)
            add_web_files(wanted, to)


def main(folder: str) -> None:
    to = Path(folder).expanduser().resolve()
    if not folder or (to.exists() and (to.is_file() or any(to.iterdir()))):
        sys.exit("Name a new or empty folder: make copy-rooms TO=folder")
    leftovers = shutil.ignore_patterns("__pycache__", "*.db*")
    shutil.copytree(ROOMS, to, ignore=leftovers, dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", to)
    for file in (to / "static").iterdir():
        add_web_files(file, to)
    print(f"The rooms are in {to}. Its README says how to start them.")


if __name__ == "__main__":
    main(sys.argv[1])
