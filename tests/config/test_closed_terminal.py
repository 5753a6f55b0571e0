"""Closing the terminal that `serve` runs in."""

import os
import pty
import signal
import subprocess

from harness.client import eventually, start_match
from harness.processes import require
from harness.server import SLEEP_GAME, Server

SERVE = [*SLEEP_GAME, "serve", "--port", "{port}"]


class ServerInATerminal(Server):
    def _launch(self):
        self.window, terminal = pty.openpty()
        own_terminal = [require("setsid", install="util-linux"), "--ctty"]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        child = subprocess.Popen([*own_terminal, *self.command], **streams, **self.popen_options)
        os.close(terminal)
        return child


async def test_it_stops_in_good_order_though_it_can_print_nothing(new_data_dir, tmp_path):
    server = ServerInATerminal(tmp_path / "unused.log", SLEEP_DATA_DIR=new_data_dir())
    try:
        *_, sockets = await start_match(server.start())
        os.close(server.window)
        assert await sockets[0].closed() == 4503
        await eventually(lambda: not server.running, "the stop")
        assert server.child.returncode == 0
    finally:
        server.kill()


async def test_under_nohup_it_serves_on(start_server):
    server = start_server(command=["nohup", *SERVE])
    server.child.send_signal(signal.SIGHUP)
    await start_match(server)
    assert server.is_ready()
