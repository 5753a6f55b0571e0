"""No header that a client sends shapes a link, a redirect or a form's action."""

import json
import re
from urllib.parse import urlsplit

import pytest
from django.urls import reverse

from harness.processes import PATIENCE
from harness.server import SLEEP_GAME, UVICORN
from tests.config.client import Visitor

PUBLIC_URL = "http://sleep.example.org"
OTHER = "other.invalid"
PASSWORD = "counting forty sheep"
FORGERIES = [
    {"Daphne-Root-Path": f"@{OTHER}"},
    {"Daphne-Root-Path": f".{OTHER}"},
    {"Daphne-Root-Path": f"//{OTHER}"},
    {"Host": OTHER, "Referer": f"http://{OTHER}/rules/"},
    {"Host": OTHER, "Referer": f"http://{OTHER}//{OTHER}/"},
    {
        "X-Forwarded-Host": OTHER,
        "X-Forwarded-Prefix": f"/{OTHER}",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Port": "8443",
        "X-Script-Name": f"@{OTHER}",
        "Forwarded": f"host={OTHER};proto=https",
    },
]


@pytest.mark.parametrize("launcher", [(*SLEEP_GAME, "serve"), UVICORN], ids=["daphne", "uvicorn"])
def test_forged_headers_reach_no_mail_page_or_redirect(start_server, tmp_path, launcher):
    server = start_server(
        command=[*launcher, "--port", "{port}"],
        SLEEP_PUBLIC_URL=PUBLIC_URL,
        SLEEP_RATE_LIMITS="off",
        EMAIL_URL=f"filemail:///{tmp_path}",
    )
    fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    signed_up = Visitor(server.url).submit("/signup/", email="ada@example.org", **fields)
    assert signed_up.is_redirect
    code = Visitor(server.url).open_table(seats=3)

    for headers in FORGERIES:
        stranger = Visitor(server.url)
        stranger.http.headers.update(headers)
        asked = stranger.submit("/reset/", origin=PUBLIC_URL, email="ada@example.org")
        assert asked.headers["Location"] == reverse("account_reset_password_done")
        [mail] = tmp_path.iterdir()
        [link] = re.findall(r"http\S+", mail.read_text())
        assert link.startswith(f"{PUBLIC_URL}/reset/")
        mail.unlink()

        for page in ("/", "/login/", f"/t/{code}/", f"/t/{code}/screen/"):
            assert OTHER not in stranger.get(page).raise_for_status().text
        assert f'value="{PUBLIC_URL}/t/{code}/"' in stranger.get(f"/t/{code}/").text

        token = {"X-CSRFToken": stranger.http.cookies["sleep_csrf"], "Origin": PUBLIC_URL}
        redirects = [
            stranger.get("/rules"),
            stranger.get("/account/"),
            stranger.get("/admin/login/"),
            stranger.get(f"/t/{code.lower()}/"),
            stranger.http.post("/language/", headers=token, data={"language": "en"}),
            stranger.http.post("/language/", headers=token, data={"next": f"http://{OTHER}/"}),
        ]
        for target in (each.headers["Location"] for each in redirects):
            assert urlsplit(target)[:2] == ("", "")
            assert re.match(r"/($|[a-z%])", target)

    with stranger.socket(f"/ws/v1/tables/{code}", **FORGERIES[0]) as socket:
        assert json.loads(socket.recv(PATIENCE))["phase"] == "lobby"
