"""`GET tables` and `GET matches`."""

import pytest

from accounts import tokens
from games.api import lists
from tests.games.matches import Match, accounts

pytestmark = pytest.mark.usefixtures("runtime")


def bearer(player):
    return {"Authorization": f"Bearer {tokens.issue(player)}"}


def open_table(client, host, **body):
    body = {"seats": 3, "public": True, **body}
    answer = client.post("/api/v1/tables", body, "application/json", headers=bearer(host))
    return answer.json()["code"]


def test_the_public_tables_are_those_of_the_home_page(client):
    ada, bea, cat = accounts("Ada", "Bea", "Cat")
    free = open_table(client, ada, game="pig", bots=["easy"])
    full = open_table(client, bea, bots=["easy", "hard"])
    private = open_table(client, cat, public=False)

    tables = {table["code"]: table for table in client.get("/api/v1/tables").json()["tables"]}
    assert {code: table["joinable"] for code, table in tables.items()} == {free: True, full: False}
    assert (tables[free]["game"], tables[free]["status"]) == ("pig", "lobby")
    assert tables[free]["seats"] == [
        {"name": "Ada", "bot": None},
        None,
        {"name": "Dormouse", "bot": "easy"},
    ]
    home = client.get("/").text
    assert [code in home for code in (free, full, private)] == [True, True, False]


def test_another_method_is_told_both_that_tables_take(client):
    response = client.delete("/api/v1/tables")
    assert response["Allow"] == "GET, HEAD, POST"
    assert response.json()["error"]["message"] == "Use GET or POST."


@pytest.mark.both_databases
def test_ones_own_matches_come_in_pages(client, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(lists, "MATCHES_A_PAGE", 2)
    ada, bea = accounts("Ada", "Bea")
    playing, lost, won = Match(ada, "easy"), Match(bea, ada), Match(ada, bea)
    lost.catch(1)
    won.catch(1)
    Match(bea, "easy").catch(0)
    Match(ada, "easy", start=False)
    headers = bearer(ada)

    def page(number):
        return client.get("/api/v1/matches", {"page": number}, headers=headers).json()

    with django_assert_max_num_queries(6):
        first = page(1)
    second = page(first["next_page"])
    assert (first["count"], second["next_page"]) == (3, None)
    seen = [(each["code"], each["you"], each["outcome"]) for each in first["matches"]]
    assert seen == [(playing.code, 0, None), (won.code, 0, "won")]
    [last] = second["matches"]
    assert (last["code"], last["you"], last["outcome"]) == (lost.code, 1, "lost")
    assert last["seats"] == client.get(f"/api/v1/matches/{lost.code}").json()["seats"]
    assert page(3)["matches"] == page(2**63 - 1)["matches"] == []


@pytest.mark.parametrize("page", ["0", "-1", "two", "", "1.5", "\0"])
def test_a_bad_page_is_named(client, page):
    response = client.get("/api/v1/matches", {"page": page}, headers=bearer(*accounts("Ada")))
    assert response.status_code == 400
    assert "page" in response.json()["error"]["message"]


def test_a_cookie_does_not_open_ones_matches(client):
    client.force_login(*accounts("Ada"))
    assert client.get("/api/v1/matches").status_code == 401
