import httpx
import pytest

from harness.processes import wait_until

UNCOMPRESSED = {"accept-encoding": "identity"}


@pytest.fixture
def server(start_server):
    return start_server(DJANGO_SETTINGS_MODULE="tests.config.download_site")


def test_a_download_waits_for_its_reader_and_drops_one_who_has_stalled(server):
    def state():
        return httpx.get(f"{server.url}/state/").json()

    with httpx.stream("GET", f"{server.url}/huge/", headers=UNCOMPRESSED):
        wait_until(lambda: state()["closed"])

    assert state()["megabytes"] < 30


def test_a_download_that_breaks_is_cut_off_and_not_left_hanging(server):
    with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
        httpx.get(f"{server.url}/broken/", headers=UNCOMPRESSED, timeout=10)

    assert "No space left on device" in server.log_text()
    server.forgive_log()
