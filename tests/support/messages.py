"""Extracts the source's messages. scripts/messages keeps the result, and a test compares it."""

import shutil
import tempfile
from pathlib import Path

from harness.processes import ROOT
from harness.server import manage

SOURCES = ("accounts", "config", "games", "gatherings", "locale", "static", "templates")
DOMAINS = ("django", "djangojs")


def extract(scratch):
    """Run makemessages on a copy of the sources, and return the copy's locale folder."""
    copy = scratch / "copy"
    for name in SOURCES:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    languages = [f"--locale={folder.name}" for folder in (ROOT / "locale").iterdir()]
    options = [*languages, "--add-location=file", "--no-obsolete", "--no-wrap"]
    for domain in DOMAINS:
        manage("makemessages", "-d", domain, *options, cwd=copy, SLEEP_DATA_DIR=scratch / "data")
    return copy / "locale"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(extract(Path(folder)), ROOT / "locale", dirs_exist_ok=True)
