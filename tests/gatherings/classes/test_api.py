"""Classes, for a program."""

import pytest
from django.test import Client

from tests.gatherings.classes.support import teacher
from tests.gatherings.tournaments.support import Program, refusal

pytestmark = pytest.mark.django_db


def test_a_class_is_read_made_shown_and_deleted():
    hill = teacher()
    read = hill.client.post("/api/v1/classes/read", "1. Ivy Holt\n2. Kit Dale", "text/plain").json()
    assert read == {"name": None, "pupils": ["Ivy", "Kit"], "left_out": []}
    path = "/api/v1/classes/" + hill.post("classes", **read | {"name": "4B"}).json()["code"]
    for other in (Client(), Program("Guest").client, teacher("Other").client):
        assert (other.get(path).status_code, other.delete(path).status_code) == (404, 404)
    shown = hill.client.get(path).json()
    assert (shown["name"], [each["name"] for each in shown["pupils"]]) == ("4B", ["Ivy", "Kit"])
    assert hill.client.delete(path).json() == {}
    assert hill.client.get(path).status_code == 404


def test_what_is_refused():
    assert refusal(Program("G").post("classes", name="4B", pupils=["Ivy"])) == (
        403,
        "accounts_only",
    )
    hill = teacher()
    for pupils in ([], [" "], ["Kit", "kit"], ["x" * 25], [7], "Ivy"):
        assert refusal(hill.post("classes", name="4B", pupils=pupils)) == (400, "invalid")
