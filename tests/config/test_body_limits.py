import re

import pytest

from config.server.body_limits import LIST_BYTES, LIST_PATHS, USUAL_BYTES, max_body_bytes
from harness.client import api, guest
from harness.processes import ROOT


@pytest.mark.parametrize(
    ("request_line", "limit"),
    [
        ("POST /api/v1/decks", LIST_BYTES),
        ("PUT /api/v1/decks/abc", LIST_BYTES),
        ("POST /decks/read/", LIST_BYTES),
        ("POST /decks/abc/edit/", LIST_BYTES),
        ("POST /api/v1/classes", LIST_BYTES),
        ("POST /api/v1/classes/read", LIST_BYTES),
        ("POST /classes/new/", LIST_BYTES),
        ("POST /classes/abc/pupils/", USUAL_BYTES),
        ("DELETE /api/v1/decks/abc", USUAL_BYTES),
        ("POST /decks/abc/report/", USUAL_BYTES),
        ("POST /api/v1/decksand", USUAL_BYTES),
        ("POST /api/v1/tables", USUAL_BYTES),
    ],
)
def test_only_what_reads_or_saves_a_list_takes_more(request_line, limit):
    assert max_body_bytes(*request_line.split()) == limit


def test_nginx_has_the_same_paths():
    conf = (ROOT / "deploy/nginx.conf").read_text()
    assert re.findall(r"location ~ (\S+) {\s+client_max_body_size 1m;", conf) == list(LIST_PATHS)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_server_takes_a_deck_of_1_mib_and_no_more(site, chunked):
    token = guest(site)

    def send(size):
        sets = ", ".join(f'{{"fronts": ["{number}"]}}' for number in range(6))
        body = f'{{"name": "Numbers", "sets": [{sets}]}}'.encode().ljust(size)
        return api(
            site, "POST", "decks?from=test", token, content=iter([body]) if chunked else body
        )

    assert send(LIST_BYTES).status_code == 201
    refused = send(LIST_BYTES + 1)
    assert (refused.status_code, refused.json()["error"]["code"]) == (413, "too_large")
    assert "1 MiB" in refused.text
