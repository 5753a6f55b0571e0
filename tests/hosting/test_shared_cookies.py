"""One browser, whose requests go now to a 1.0.0 server and now to this one."""

import itertools
import json
import re
import zipfile

import httpx

from tests.accounts.support import PASSWORD
from tests.hosting.keep_release import RELEASES
from tests.support.processes import PATIENCE
from tests.support.sockets import connect

TABLE = {"seats": 3, "limit": 3, "turn_seconds": 15, "name": "Ada"}


def submit(browser, drawn_by, sent_to, path, **fields):
    page = browser.get(f"{drawn_by.url}/rules/").text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    form = {"csrfmiddlewaretoken": token, **fields}
    response = browser.post(sent_to.url + path, data=form, headers={"Origin": sent_to.url})
    assert response.status_code == 302, (path, drawn_by.url, sent_to.url)
    return response.headers["Location"]


def seat_at(browser, server, code):
    jar = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    headers = {"Cookie": jar, "Origin": server.url}
    with connect(f"{server.ws_url}/ws/v1/tables/{code}", additional_headers=headers) as socket:
        while (message := json.loads(socket.recv(PATIENCE)))["type"] != "view":
            pass
    return message["you"]


def test_a_visitor_is_one_player_whichever_release_answers(start_server, redis_server, tmp_path):
    with zipfile.ZipFile(RELEASES / "sleep_game-1.0.0-py3-none-any.whl") as wheel:
        wheel.extractall(tmp_path / "1.0.0")
    settings = {"REDIS_URL": redis_server.url, "SLEEP_DATA_DIR": tmp_path / "data"}
    old = start_server(cwd=tmp_path / "1.0.0", **settings)
    new = start_server(**settings)
    ways = list(itertools.product((old, new), repeat=2))

    for number, (drawn_by, sent_to) in enumerate(ways):
        with httpx.Client(timeout=PATIENCE, trust_env=False, verify=False) as browser:
            code = submit(browser, drawn_by, sent_to, "/new/", **TABLE).split("/")[2]
            # 1.0.0 leaves a table alone once this release has written it.
            assert [seat_at(browser, server, code) for server in (sent_to, new)] == [0, 0]

            name = f"Ada{number}"
            account = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
            submit(browser, drawn_by, new, "/signup/", **account)
            assert all(name in browser.get(f"{server.url}/account/").text for server in (old, new))

            submit(browser, drawn_by, sent_to, "/logout/")
            assert seat_at(browser, new, code) is None
            assert all(browser.get(f"{server.url}/account/").is_redirect for server in (new, old))

            submit(browser, sent_to, drawn_by, "/login/", login=name, password=PASSWORD)
            assert seat_at(browser, new, code) == 0
            for way in ways:
                assert name in browser.get(f"{way[0].url}/account/").text
                submit(browser, *way, "/language/", language="en")
