"""`python -m benchmarks.simulate --tournaments N` runs the same simulation for longer."""

from collections import Counter

import pytest

from games.rules.setup import PRESETS
from gatherings.tournaments import scoring
from harness.table_simulation import SimulationFailed
from harness.tournament_simulation import simulate

pytestmark = pytest.mark.django_db(transaction=True)

SEEDS = [36, 37, 38, 39, 50]
FAULTS = [
    *("died in: conduct", "died in: record", "step repeated", "store emptied"),
    *("table never installed", "records late", "scheduler late", "never came"),
]


@pytest.fixture(autouse=True)
def _same_deals():
    """Here the seed gives the deals."""


def test_a_tournament_of_each_game_ends_and_adds_up_whatever_fails():
    tally = sum(map(simulate, SEEDS), Counter())
    assert [each for each in (*PRESETS, *FAULTS, "final") if not tally[each]] == []


def test_scores_given_to_the_wrong_seats_are_found_out_and_the_seed_named(monkeypatch):
    gains = scoring.gains
    monkeypatch.setattr(scoring, "gains", lambda finishes: gains(finishes[::-1]))
    with pytest.raises(SimulationFailed, match=r"seed \d+ failed"):
        list(map(simulate, SEEDS))
