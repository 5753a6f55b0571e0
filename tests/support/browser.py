"""Fixtures for Chromium, loaded by tests/conftest.py."""

import asyncio
import contextlib

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect, sync_playwright

from harness.processes import require

TIMEOUT_MS = 30_000
AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# The headless shell comes first: it opens a context for a quarter of the CPU, having no windows.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
# Fewer processes and threads cost less CPU.
SWITCHES = ["--disable-gpu", "--disable-quic", "--in-process-gpu", "--num-raster-threads=1"]

# Animations run this many times faster: each frame is painted in software, which is costly.
HURRY = 20

# Only the violations leave the page: carrying the whole report out is slow.
RUN_AXE = """async (tags) =>
  (await axe.run({ runOnly: tags, resultTypes: ["violations"] })).violations"""


@contextlib.contextmanager
def _running(loop):
    """Playwright's sync API leaves its event loop marked as running in this thread.

    That would stop every later asyncio test and ORM call, so the mark is kept to browser tests.
    """
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


def _close(context):
    """Chromium may never confirm this if a page is navigating, and Playwright sets no limit."""
    with contextlib.suppress(TimeoutError):
        context._sync(asyncio.wait_for(context._impl_obj.close(reason=None), TIMEOUT_MS / 1000))


@pytest.fixture(scope="session")
def _chromium():
    program = require(*CHROMIUMS, install="Chromium")
    expect.set_options(timeout=TIMEOUT_MS)
    with _running(None):
        playwright = sync_playwright().start()
        loop = asyncio.get_running_loop()
        browser = playwright.chromium.launch(executable_path=program, args=SWITCHES)
    yield browser, loop
    with _running(loop):
        browser.close()
        playwright.stop()


@pytest.fixture
def browser(_chromium):
    """Playwright's Browser. A test that has it cannot use the ORM or `asyncio.run`."""
    browser, loop = _chromium
    with _running(loop):
        yield browser


@pytest.fixture
def new_page(browser):
    """Open a page in a browser context of its own. A console error fails the test.

    A test that provokes errors names a part of their text: `new_page(expected_errors=["404"])`.
    """
    contexts, errors = [], []

    def open_page(expected_errors=(), **context_options):
        def note(text):
            if not any(expected in text for expected in expected_errors):
                errors.append(text)

        def on_console(message):
            if message.type == "error":
                note(f"{message.text} ({message.location['url']})")

        # A test cannot intercept what a service worker fetches.
        defaults = {"locale": "en-GB", "service_workers": "block"}
        context = browser.new_context(**defaults | context_options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", on_console)
        context.on("weberror", lambda failure: note(failure.error.stack or failure.error.message))
        page = context.new_page()
        context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": HURRY})
        return page

    yield open_page
    for context in contexts:
        _close(context)
    assert not errors, "The console shows errors:\n" + "\n".join(errors)


@pytest.fixture
def assert_accessible():
    """Check a page, as it is now, against WCAG 2.2 AA and axe's best practices."""

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        results = AxeResults({"violations": page.evaluate(RUN_AXE, AXE_TAGS)})
        assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"

    return check
