"""What every throwaway process needs: a port, a log, and ways to start and end it."""

import itertools
import os
import random
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 60  # Seconds. Generous, because only a failing test waits this long.


def _own_ports():
    """A port is chosen well before its server binds it, so no two workers choose from one range."""
    worker = os.environ.get("PYTEST_XDIST_WORKER")
    first = 20_000 + int(worker.removeprefix("gw")) % 12 * 500 if worker else 26_000
    ports = range(first, first + (500 if worker else 6000))
    return itertools.cycle(random.SystemRandom().sample(ports, len(ports)))


_PORTS = _own_ports()


def free_port():
    """A port below the range given to outgoing connections, so that a restart finds it free."""
    while True:
        port = next(_PORTS)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Waited {timeout} s for {what}")
        time.sleep(0.03)
    return value


def require(*candidates, install):
    """The first of these programs that is installed. Without one, the test is skipped."""
    for candidate in candidates:
        if found := shutil.which(candidate):
            return found
    pytest.skip(f"Install {install} to run this test")


class Process:
    """A child that can be stopped, killed and started again with its data and port."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log, **popen_options):
        self.command = [str(word) for word in command]
        self.log = log
        self.popen_options = popen_options
        self.child = None

    @property
    def pid(self):
        return self.child.pid

    @property
    def running(self):
        return self.child is not None and self.child.poll() is None

    def is_ready(self):
        raise NotImplementedError

    def start(self, wait=True):
        if not self.running:
            self.log.touch()
            self.child = self._launch()
        return self.wait_until_ready() if wait else self

    def _launch(self):
        with self.log.open("ab") as log:
            return subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                **self.popen_options,
            )

    def wait_until_ready(self):
        name = Path(self.command[0]).name
        wait_until(lambda: not self.running or self.is_ready(), f"{name} to start: see {self.log}")
        assert self.running, f"{name} exited with {self.child.returncode}:\n{self.log_text()}"
        return self

    def stop(self):
        """Ask for a clean shutdown, and return the exit status."""
        return self._end(self.stop_signal)

    def kill(self):
        return self._end(signal.SIGKILL)

    @contextmanager
    def frozen(self):
        self.child.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.child.send_signal(signal.SIGCONT)

    def log_text(self):
        return self.log.read_text(errors="replace")

    def _end(self, how):
        if self.child is None:
            return None
        self.child.send_signal(how)
        try:
            return self.child.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.child.kill()
            raise
