"""WebKit and Firefox, through Selenium. Playwright drives only its own builds of them."""

import os
import signal
import socket
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from harness.processes import PATIENCE, Process, free_port, require

WINDOW = {"width": 375, "height": 760}  # Firefox stops at a width of 500.
FIREFOX_PREFERENCES = {
    # Nothing goes round the proxy, not even a look-up of a name.
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    # Background traffic. The driver turns off updates and telemetry itself.
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "dom.push.connection.enabled": False,
    # Processes that a test has no use for.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


class Family(Process):
    """A process that is ended with all that it started, and has a home of its own."""

    def __init__(self, command, folder, **environment):
        environment |= {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "TMPDIR": str(folder),
            "LANG": "C.UTF-8",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
        }
        log = folder / f"{type(self).__name__.lower()}.log"
        super().__init__(command, log, env=environment, start_new_session=True)

    @contextmanager
    def started(self):
        try:
            yield self.start()
        finally:
            self.stop()
            if self.child:
                with suppress(ProcessLookupError):
                    os.killpg(self.pid, signal.SIGKILL)


class Screen(Family):
    """Xvfb finds a free display, and prints its number when it is ready."""

    def __init__(self, program, folder):
        options = ["-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "800x900x24"]
        super().__init__([program, *options], folder)

    @property
    def display(self):
        return next((f":{line}" for line in self.log_text().splitlines() if line.isdigit()), None)

    def is_ready(self):
        return self.display


class Driver(Family):
    def __init__(self, command, folder, **environment):
        self.port = free_port()
        super().__init__(
            [*command, "--host=127.0.0.1", f"--port={self.port}"], folder, **environment
        )

    def is_ready(self):
        return is_connectable(self.port, "127.0.0.1")


@contextmanager
def _session(driver, options):
    """A browser that can reach only loopback."""
    with socket.socket() as dead_end, driver.started():
        # The proxy is a port that we hold and never listen on.
        dead_end.bind(("127.0.0.1", 0))
        proxy = "{}:{}".format(*dead_end.getsockname())
        options.proxy = Proxy({"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]})
        config = ClientConfig(
            f"http://127.0.0.1:{driver.port}",
            proxy=Proxy({"proxyType": "DIRECT"}),
            timeout=2 * PATIENCE,
            init_args_for_pool_manager={"init_args_for_pool_manager": {"retries": False}},
        )
        # `Remote` never runs Selenium Manager, which downloads drivers and reports usage.
        browser = webdriver.Remote(RemoteConnection(client_config=config), options=options)
        browser.set_window_size(**WINDOW)
        yield browser
        browser.quit()


@contextmanager
def webkit(folder):
    program = require("WebKitWebDriver", install="Debian's webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    # As it comes, the toolbar keeps the window wider than a phone.
    theme = folder / ".config/gtk-3.0/gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text("* { min-width: 0; margin: 0; padding: 0; }")
    with Screen(require("Xvfb", install="xvfb"), folder).started() as screen:
        # Without a GPU, compositing is the larger part of the work.
        driver = Driver(
            [program], folder, DISPLAY=screen.display, WEBKIT_DISABLE_COMPOSITING_MODE="1"
        )
        with _session(driver, options) as browser:
            yield browser


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr", "firefox", install="Firefox")
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    program = require("geckodriver", install="geckodriver, from conda-forge,")
    with _session(Driver([program, f"--websocket-port={free_port()}"], folder), options) as browser:
        yield browser
