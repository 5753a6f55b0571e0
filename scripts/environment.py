"""Keeps .venv equal to a lock file. The other scripts start here, with only Python installed."""

import contextlib
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / "Scripts" / "python.exe" if WINDOWS else VENV / "bin" / "python"
OLDEST_PYTHON = (3, 11)


def refresh(name):
    """Install requirements/NAME.txt, unless that very file is what was installed last."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Sleep needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    lock_file = ROOT / "requirements" / f"{name}.txt"
    wanted = hashlib.sha256(lock_file.read_bytes()).hexdigest()
    stamp = VENV / f"installed-{name}"

    def is_fresh():
        return PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted

    if is_fresh():
        return
    with _one_at_a_time():
        if not is_fresh():
            print(f"Installing {lock_file.relative_to(ROOT)} into .venv ...", file=sys.stderr)
            _create()
            stamp.unlink(missing_ok=True)
            _install(lock_file)
            stamp.write_text(wanted)


def become(*args):
    """Go on as the environment's Python, in this process where possible, so signals reach it."""
    command = [str(PYTHON), *map(str, args)]
    if WINDOWS:
        # Ctrl+C reaches the child too. A KeyboardInterrupt here would kill it while it stops.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _create():
    created = VENV / "created"
    if PYTHON.exists() and created.exists():
        return
    shutil.rmtree(VENV, ignore_errors=True)
    if subprocess.call([sys.executable, "-m", "venv", VENV], stdout=sys.stderr):
        sys.exit("Cannot make .venv. On Debian and Ubuntu, install python3-venv.")
    created.touch()


def _install(lock_file):
    options = ["--quiet", "--disable-pip-version-check", "--no-deps"]
    command = [PYTHON, "-m", "pip", "install", *options, "--require-hashes", "-r", lock_file]
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(
            "Installing failed, as pip says above. "
            "docs/hosting.md lists the systems and Pythons that need no compiler."
        )


@contextlib.contextmanager
def _one_at_a_time():
    with (ROOT / ".venv.lock").open("w") as file:
        if WINDOWS:
            import msvcrt

            while True:  # Each try gives up after ten seconds.
                with contextlib.suppress(OSError):
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
