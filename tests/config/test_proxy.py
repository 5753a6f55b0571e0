"""A site behind nginx, with SLEEP_PUBLIC_URL as its only setting."""

import json
import re

import pytest
from django.urls import reverse
from websockets.exceptions import ConnectionClosed

from accounts.keys import ALPHABET
from harness.processes import PATIENCE, wait_until
from tests.config.client import Visitor

PASSWORD = "counting forty sheep"


def sign_up(visitor, **options):
    fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    return visitor.submit(reverse("account_signup"), **fields, **options)


def test_login_sockets_and_invite_links_work_behind_tls_on_another_port(new_proxy, start_server):
    proxy = new_proxy("https")
    proxy.serve(start_server(SLEEP_PUBLIC_URL=proxy.url))
    assert sign_up(Visitor(proxy.url, proxy.tls)).is_redirect
    ada = Visitor(proxy.url, proxy.tls)

    assert ada.submit(reverse("account_login"), login="Ada", password=PASSWORD).is_redirect
    assert all(cookie.secure for cookie in ada.http.cookies.jar)

    code = Visitor(proxy.url, proxy.tls).open_table(seats=3)
    token = {"X-CSRFToken": ada.http.cookies["sleep_csrf"], "Origin": proxy.url}
    assert ada.http.post(reverse("join_table", args=[code]), headers=token).is_redirect
    room = ada.get(reverse("waiting_room", args=[code]), headers={"Host": "web1:8000"})
    assert f'value="{proxy.url}/t/{code}/"' in room.raise_for_status().text

    cookie = "; ".join(map("=".join, ada.http.cookies.items()))
    with ada.socket(f"/ws/v1/tables/{code}", Cookie=cookie, Origin=proxy.url) as socket:
        assert json.loads(socket.recv(PATIENCE))["you"] == 1


@pytest.mark.parametrize("public_url", ["", "https://sleep.example"])
def test_a_public_url_that_does_not_match_is_named(start_server, public_url):
    """As behind a proxy that sends its own Host, while the browser says where it really is."""
    visitor = Visitor(start_server(SLEEP_PUBLIC_URL=public_url).url)
    response = visitor.http.post(
        reverse("account_login"),
        headers={"Origin": "https://sleep.example:8443", "X-Forwarded-Proto": "https"},
    )
    assert response.status_code == 403
    assert "SLEEP_PUBLIC_URL" in response.text


def test_the_proxy_keeps_metrics_queries_and_big_bodies_out(new_proxy, start_server):
    proxy = new_proxy()
    server = start_server(SLEEP_PUBLIC_URL=proxy.url, SLEEP_METRICS="on")
    visitor = Visitor(proxy.serve(server).url)

    assert Visitor(server.url).get("/metrics").status_code == 200
    assert visitor.get("/metrics").status_code == 404

    response = visitor.http.post("/api/v1/guests", content=b" " * (64 * 1024 + 1))
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")

    routes = {"/api/v1/decks/read": 401, "/api/v1/classes/read": 401}
    for path, is_heard in (routes | {"/decks/new/": 403, "/classes/new/": 403}).items():
        assert visitor.http.post(path, content=b" " * 2**20).status_code == is_heard
        response = visitor.http.post(path, content=b" " * (2**20 + 1))
        assert (response.status_code, "1 MiB" in response.text) == (413, True)

    visitor.get("/healthz?key=hunter2")
    proxy.stop()
    assert "GET health 200" in proxy.log_text()
    assert "hunter2" not in proxy.log_text() + server.log_text()


def test_the_proxy_logs_no_code_even_when_it_fails(new_proxy, site):
    proxy = new_proxy().serve(site)
    visitor = Visitor(proxy.url)
    paths = ["/t/K7QK7Q/", "/k7qk7q", "/ws/v1/tables/K7QK7Q", "/api/v1/matches/K7QK7Q"]

    def visit():
        headers = {"Referer": f"{proxy.url}/t/K7QK7Q/"}
        return {visitor.get(path, headers=headers).status_code for path in paths}

    visit()
    proxy.stop()
    # nginx takes this for a critical error, as it does running out of files.
    (proxy.folder / "upstream.conf").write_text(f"server unix:{proxy.folder}/missing;")
    proxy.start()
    assert visit() == {502}
    proxy.stop()

    assert "k7qk7q" not in proxy.log_text().lower()
    assert "127.0.0.1 GET socket 502" in proxy.log_text()


def test_a_quiet_lobby_outlasts_a_proxy_that_cuts_idle_sockets(
    new_proxy, start_server, new_data_dir
):
    def visitor_pinged_every(ping):
        proxy = new_proxy()
        server = start_server(SLEEP_DATA_DIR=new_data_dir(), SLEEP_TIMING=f"ping={ping}")
        code = Visitor(server.url).open_table()
        return Visitor(proxy.serve(server, idle_seconds=3).url), f"/ws/v1/tables/{code}"

    pinged, table = visitor_pinged_every(300)
    silent, silent_table = visitor_pinged_every(600_000)
    with pinged.socket(table) as at_table, pinged.socket("/ws/v1/lobby") as at_home:
        at_table.recv(PATIENCE)
        at_home.recv(PATIENCE)
        # Once a younger socket without pings has been cut, these would have been too.
        with silent.socket(silent_table) as control, pytest.raises(ConnectionClosed):  # noqa: PT012
            while True:
                control.recv(PATIENCE)
        assert at_table.round_trip() < PATIENCE
        assert at_home.round_trip() < PATIENCE


def test_a_tables_sockets_meet_on_one_server_and_move_when_it_dies(
    new_proxy, start_server, redis_server
):
    servers = [start_server(REDIS_URL=redis_server.url, wait=False) for _ in range(2)]
    proxy = new_proxy().serve(*(server.wait_until_ready() for server in servers))
    visitor = Visitor(proxy.url)

    def ports_for(*paths):
        """The servers that answered."""
        for path in paths:
            before = proxy.log_text().count("\n")
            visitor.get(path)
            wait_until(lambda: proxy.log_text().count("\n") > before, "a line")  # noqa: B023
        lines = proxy.log_text().splitlines()[-len(paths) :]
        return {int(re.findall(r"127.0.0.1:(\d+)", line)[-1]) for line in lines}

    both, used = {server.port for server in servers}, set()
    for letter in ALPHABET:
        path = f"/ws/v1/tables/{letter * 3}K7Q"
        spellings = [path, path.lower(), f"{path[:-5].lower()}{path[-5:]}/", f"{path}?watch=1"]
        [port] = ports_for(*spellings)
        used.add(port)
    assert used == both
    assert ports_for("/healthz", "/healthz") == both
    assert ports_for(f"{path}?elsewhere", f"{path}?watch=1&elsewhere") == both

    path = f"/ws/v1/tables/{visitor.open_table()}"
    [port] = ports_for(path)
    [chosen] = [server for server in servers if server.port == port]
    token = visitor.http.headers["Authorization"]
    with visitor.socket(path, Authorization=token) as socket:
        socket.recv(PATIENCE)
        chosen.kill()
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            while True:
                socket.recv(PATIENCE)
    with visitor.socket(path, Authorization=token) as socket:
        assert json.loads(socket.recv(PATIENCE))["you"] == 0
