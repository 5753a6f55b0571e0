"""Runs `sleep-game` in a fork of a process that has imported its libraries, and none of Sleep.

Those imports are more than half of what a start costs, and the suite makes hundreds of starts.
"""

import gc
import multiprocessing.connection
import os
import runpy
import subprocess
import sys
import threading

# None of these may read Django's settings or choose Twisted's event loop.
LIBRARIES = [
    __name__,
    "autobahn.twisted.websocket",
    "django.contrib.admin",
    "django.contrib.staticfiles.storage",
    "django.core.asgi",
    "django.core.management.commands.migrate",
    "django.db.backends.postgresql.operations",
    "django.db.backends.sqlite3.base",
    "django.templatetags.i18n",
    "django.views.generic",
    "environ",
    "filelock",
    "importlib.metadata",
    "msgspec",
    "prometheus_client",
    "psycopg_pool",
    "redis.asyncio",
    "segno",
    "twisted.internet.asyncioreactor",
    "twisted.internet.endpoints",
    "twisted.web.http",
    "uvloop",
]
CAN_FORK = sys.platform == "linux"  # On macOS, system libraries may crash in a fork.
# A fork's exit status can be read only once, and to start one looks for those of all the others.
_STATUSES = threading.Lock()


class Fork:
    """`sleep-game ARGS`, with as much of `subprocess.Popen` as the tests use."""

    def __init__(self, args, stdout, stderr, cwd, env):
        """`stdout` and `stderr` are the paths of files to append to."""
        self.args = args
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LIBRARIES)
        self._process = context.Process(target=_become, args=(args, stdout, stderr, cwd, env))
        with _STATUSES:
            self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        with _STATUSES:
            return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout):
        multiprocessing.connection.wait([self._process.sentinel], timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def _become(args, stdout, stderr, cwd, env):
    from django.conf import settings

    gc.freeze()  # To walk what was inherited would be to copy all of its memory.
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
        stream.reconfigure(line_buffering=True)
    assert not settings.configured, "One of LIBRARIES read the settings"
    assert "twisted.internet.reactor" not in sys.modules, "One of LIBRARIES chose an event loop"
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.dont_write_bytecode = False
    sys.argv[1:] = args
    runpy.run_module("config", run_name="__main__", alter_sys=True)
