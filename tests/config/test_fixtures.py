"""The suite's own machinery."""

import asyncio

import pytest
from django.db import connection

from accounts.models import Player


def test_axe_reports_an_inaccessible_page(new_page, assert_accessible):
    page = new_page()
    page.set_content("<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


def test_axe_sees_what_has_changed_since_it_last_looked(site, new_page, assert_accessible):
    page = new_page()
    page.goto(f"{site.url}/find/")
    assert_accessible(page)
    page.locator("main").evaluate("(main) => main.append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


async def test_asyncio_works_after_a_browser_test():
    assert await asyncio.to_thread(abs, -1) == 1


@pytest.mark.both_databases
@pytest.mark.django_db
def test_the_orm_works_after_a_browser_test_on_the_database_asked_for(pytestconfig):
    assert not Player.objects.exists()
    assert connection.vendor == ("postgresql" if pytestconfig.option.postgres else "sqlite")


def test_the_browser_works_again_afterwards(new_page):
    assert new_page().evaluate("1 + 1") == 2


def test_redis_keeps_its_data_until_it_is_wiped(redis_server):
    redis_server.client().set("key", "value")
    redis_server.kill()
    assert redis_server.start().client().get("key") == b"value"
    redis_server.wipe()
    assert redis_server.start().client().get("key") is None


def test_postgres_comes_migrated_and_survives_a_crash(postgres_server):
    postgres_server.kill()
    with postgres_server.start().connect() as database:
        assert database.execute("SELECT count(*) FROM games_game").fetchone() == (0,)
