"""The ways in which a server is told to stop: Ctrl+C, SIGTERM, and closing its terminal."""

import signal
import sys
import threading
from collections.abc import Callable


def listen(on_order: Callable[[], object], on_terminal_closed: Callable[[], object]) -> None:
    """Either may be called from any thread. One closing terminal may call the second twice."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: on_order())
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, lambda *_: on_order())
        _listen_to_console(on_terminal_closed)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup it is, and stays so.
        signal.signal(signal.SIGHUP, lambda *_: on_terminal_closed())


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    CTRL_CLOSE_EVENT = 2
    _handlers = []  # Windows keeps only a handler's address, so Python must keep the handler.

    def _listen_to_console(on_closed: Callable[[], object]) -> None:
        def handle(event: int) -> bool:
            if event == CTRL_CLOSE_EVENT:
                on_closed()
                # Windows ends the process as soon as this returns, and after 5 s in any case.
                threading.Event().wait()
            return False

        _handlers.append(ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
