"""A real Sleep server in a process of its own."""

import http.client
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.forks import CAN_FORK, Fork
from harness.processes import PATIENCE, ROOT, Process, free_port

SLEEP_GAME = (sys.executable, "-m", "config")
UVICORN = (sys.executable, "-m", "uvicorn", "config.asgi:application")
SHORT_PATH = ("--ws", "config.uvicorn_protocol:Socket")
SETTING_PREFIXES = ("SLEEP_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
READ_LATE = (*SETTING_PREFIXES, "DJANGO_SETTINGS_MODULE")
QUICK_BOTS = (
    "bot_pass_min=5,bot_pass_max=10,bot_choose_min=5,bot_choose_max=10,"
    "bot_think_min=5,bot_think_max=10,result=300"
)


def environment(**settings):
    """This process's environment, with no setting of Sleep's but those given."""
    # Cached bytecode shortens each of the suite's many starts.
    dropped = (*SETTING_PREFIXES, "DJANGO_", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    return inherited | {name: str(value) for name, value in settings.items()}


def _can_fork(command, cwd, settings):
    """Only this checkout's `sleep-game`, and with no variable that is read as Python starts."""
    is_ours = tuple(command[: len(SLEEP_GAME)]) == SLEEP_GAME and cwd == ROOT
    return CAN_FORK and is_ours and all(name.startswith(READ_LATE) for name in settings)


def _run_forked(args, env):
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        fork = Fork(args, stdout, stderr, ROOT, env)
        try:
            status = fork.wait(2 * PATIENCE)
        finally:
            fork.kill()
        return subprocess.CompletedProcess(args, status, stdout.read_text(), stderr.read_text())


def run_command(*args, program=SLEEP_GAME, cwd=ROOT, forked=False, **settings):
    """Run `sleep-game ARGS` to its end, whatever its exit status."""
    command = [*program, *map(str, args)]
    if forked and _can_fork(command, cwd, settings):
        return _run_forked(command[len(SLEEP_GAME) :], environment(**settings))
    return subprocess.run(
        command,
        env=environment(**settings),
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=2 * PATIENCE,
    )


def manage(*args, forked=True, **options):
    """Run `sleep-game ARGS`, which must succeed, and return what it printed."""
    result = run_command(*args, forked=forked, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Server(Process):
    """`sleep-game serve`, or another `command` in which "{port}" stands for the port."""

    def __init__(self, log, command=None, cwd=ROOT, forked=False, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.settings = settings
        self.data_dir = settings["SLEEP_DATA_DIR"]
        self._checked = 0
        command = command or [*SLEEP_GAME, "serve", "--port", "{port}"]
        self._forked = forked and _can_fork(command, cwd, settings)
        super().__init__(
            [str(word).replace("{port}", str(self.port)) for word in command],
            log,
            cwd=cwd,
            env=environment(PYTHONUNBUFFERED=1, **settings),
        )

    def _launch(self):
        if not self._forked:
            return super()._launch()
        return Fork(self.command[len(SLEEP_GAME) :], self.log, self.log, **self.popen_options)

    def is_ready(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status != 503
        except OSError:
            return False
        finally:
            connection.close()

    def manage(self, *args):
        """Run a management command on this server's site, and return what it printed."""
        return manage(*args, **self.settings)

    def forgive_log(self):
        """Accept what has been logged so far, in a test that provokes a traceback on purpose."""
        self._checked = len(self.log_text())

    def assert_clean_log(self):
        unread = self.log_text()[self._checked :]
        self._checked += len(unread)
        assert "Traceback" not in unread, f"The server logged a traceback:\n{unread}"
