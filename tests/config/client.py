"""A visitor to a running site, by its public interface alone."""

import json
import re

import httpx

from harness.client import best_move
from harness.processes import PATIENCE, wait_until
from tests.support.sockets import connect

QUICK_MATCH = {
    "SLEEP_RATE_LIMITS": "off",
    "SLEEP_TIMING": "bot_pass_min=1,bot_pass_max=2,bot_choose_min=1,bot_choose_max=2,"
    "easy_call=50,result=50",
}


class Visitor:
    def __init__(self, url, tls=None):
        self.url = url
        self.tls = tls
        self.http = httpx.Client(
            base_url=url, verify=tls or False, timeout=PATIENCE, trust_env=False
        )
        self.get = self.http.get

    def csrf_token(self, page):
        return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page).text)[1]

    def submit(self, page, origin=None, **fields):
        """Send a page's form as a browser would."""
        data = {"csrfmiddlewaretoken": self.csrf_token(page), **fields}
        return self.http.post(page, data=data, headers={"Origin": origin or self.url})

    def api(self, path, **body):
        return self.http.post(f"/api/v1/{path}", json=body).raise_for_status().json()

    def open_table(self, seats=2, **setup):
        self.http.headers["Authorization"] = f"Bearer {self.api('guests', name='Ada')['token']}"
        return self.api("tables", seats=seats, limit=1, bots=["easy"], **setup)["code"]

    def socket(self, path, **headers):
        url = self.url.replace("http", "ws", 1) + path
        return connect(url, ssl=self.tls, additional_headers=headers)

    def play_match(self, **setup):
        """Play a bot to the end, and return the match's record."""
        code = self.open_table(**setup)
        self.api(f"tables/{code}/start")
        token = self.http.headers["Authorization"]
        with self.socket(f"/ws/v1/tables/{code}", Authorization=token) as socket:
            while (message := json.loads(socket.recv(PATIENCE))).get("phase") != "over":
                if message["type"] == "view" and (move := best_move(message)):
                    socket.send(json.dumps(move))
        wait_until(lambda: self.record(code)["status"] == "finished", "the match to be recorded")
        return self.record(code)

    def record(self, code):
        return self.get(f"/api/v1/matches/{code}").raise_for_status().json()
