"""Party mode. The addresses here are only ever text: nothing connects to them."""

import io
import sys

import ifaddr
import pytest
import segno
from django.urls import reverse

from config import cli
from config.server import party
from tests.config.client import Visitor


@pytest.fixture
def interfaces(monkeypatch):
    def pretend(addresses):
        adapters = [
            ifaddr.Adapter(
                name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(address, 24, name)]
            )
            for name, address in {"lo": "127.0.0.1", **addresses}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return pretend


@pytest.mark.parametrize(
    ("addresses", "expected"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"virbr0": "192.168.122.1", "tun0": "10.8.0.2", "en0": "172.20.10.3"}, "172.20.10.3"),
        ({"VirtualBox Host-Only Adapter": "192.168.56.1", "Wi-Fi 6": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "169.254.3.4", "eth1": "203.0.113.9", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "203.0.113.9"}, "203.0.113.9"),
    ],
)
def test_the_home_network_is_preferred_to_other_interfaces(interfaces, addresses, expected):
    interfaces(addresses)
    assert party.lan_url("0.0.0.0", 8000) == f"http://{expected}:8000"


def test_a_machine_on_no_network_says_so(interfaces):
    interfaces({"eth0": "169.254.3.4"})
    assert party.lan_url("0.0.0.0", 8000) == ""
    assert "no network" in cli.greeting("0.0.0.0", 8000)


@pytest.mark.parametrize("host", ["127.0.0.1", "::1", "LOCALHOST"])
def test_a_server_on_loopback_has_no_party_address(interfaces, host):
    interfaces({"wlan0": "192.168.1.20"})
    assert party.lan_url(host, 8000) == ""


def test_a_server_on_one_address_offers_that_one(interfaces):
    interfaces({"wlan0": "192.168.1.20", "eth0": "10.0.0.7"})
    assert party.lan_url("10.0.0.7", 80) == "http://10.0.0.7:80"


def test_the_terminal_shows_the_address_and_its_qr_code(settings):
    settings.SLEEP_LAN_URL = "http://192.168.1.20:8000"
    text, _, drawing = cli.greeting("0.0.0.0", 8000).partition("http://192.168.1.20:8000/\n")
    assert "0.0.0.0" not in text
    halves = [
        [int(block not in lit) for block in row]
        for row in drawing.splitlines()
        for lit in ("█▀", "█▄")
    ]
    code = segno.make_qr("http://192.168.1.20:8000/").matrix_iter(border=2)
    assert halves[:-1] == [list(row) for row in code]


def test_a_terminal_without_block_characters_gets_no_code(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert party.qr_code("http://192.168.1.20:8000/") == ""


def test_invite_links_carry_the_address_that_was_found(start_server, tmp_path):
    launcher = tmp_path / "launcher.py"
    launcher.write_text(
        "from config import cli\nfrom config.server import party\n"
        "party.lan_url = lambda host, port: 'http://192.168.1.20:8000'\n"
        "cli.main()\n"
    )
    command = [sys.executable, launcher, "serve", "--port", "{port}"]
    server = start_server(command=command, PYTHONPATH=".")
    visitor = Visitor(server.url)
    code = visitor.open_table()
    room = visitor.get(reverse("waiting_room", args=[code])).raise_for_status()
    assert f'value="http://192.168.1.20:8000/t/{code}/"' in room.text
    assert "http://192.168.1.20:8000/" in server.log_text()
