import pytest
from django.utils import translation

from games.catalogue import GAMES, for_the_table


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_catch_names_a_rival_only_where_there_is_one(game):
    assert "%(gap)s" in game.table.slowest
    assert "%" not in game.table.no_call + game.table.lot + game.table.false_call


def test_the_table_is_given_each_games_words_in_the_readers_language():
    with translation.override("it"):
        games = for_the_table()
    assert [games["pig"][part] for part in ("call", "letters", "emblem")] == [
        "Naso",
        "MA-IA-LE",
        "snout",
    ]
    assert games["sleep"]["letters"] == ""
