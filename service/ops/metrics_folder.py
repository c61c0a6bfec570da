"""The folder in which the workers of one server keep their metrics, for any of them to report."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from service.settings import BadSetting

SETTING = "PROMETHEUS_MULTIPROC_DIR"


def default_folder(master: int) -> Path:
    """The folder of one gunicorn master. Its start time tells it from an earlier one of that id."""
    started = ""
    with suppress(OSError):
        started = Path(f"/proc/{master}/stat").read_text().rpartition(")")[2].split()[19]
    return Path(tempfile.gettempdir(), f"left-center-right-metrics-{master}-{started}")


def check_setting() -> None:
    """Stop start-up if the folder that was asked for cannot be used."""
    if named := os.environ.get(SETTING):
        try:
            os.makedirs(named, exist_ok=True)
            tempfile.TemporaryFile(dir=named).close()
        except OSError as error:
            fix = "Name a folder that can be written to, or unset it."
            raise BadSetting(f"{SETTING}: cannot use {named!r}: {error.strerror}. {fix}") from None


def prepare() -> Path | None:
    """Make the folder. None means that this process has no others to share with."""
    named, default = os.environ.get(SETTING), default_folder(os.getppid())
    if not named and "gunicorn" not in os.environ.get("SERVER_SOFTWARE", ""):
        return None
    folder = Path(named or default)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder == default and (folder.is_symlink() or folder.stat().st_uid != os.geteuid()):
        raise PermissionError(f"{folder} belongs to someone else")
    # The files are mapped into memory, where a write to a full disk would kill the process.
    if shutil.disk_usage(folder).free < 2**20:
        raise OSError(f"the disk of {folder} is full")
    return folder
