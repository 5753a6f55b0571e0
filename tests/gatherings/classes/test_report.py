"""The report: its figures, what it points out, and that no fault changes them."""

from collections import Counter

import pytest

from games import tables
from games.decks import library
from games.models import Round
from games.records import writing
from gatherings.classes.models import Pupil
from gatherings.classes.report import Count, Line, Report, SetName, of_class
from gatherings.models import Seating, Tournament
from tests.games.visitors import code_in, words
from tests.gatherings.classes.support import NAMES, Class, Lesson, teacher
from tests.support.workbooks import workbook_rows

pytestmark = pytest.mark.usefixtures("runtime")

ADA, BO, CY, DAG, *_ = NAMES
WORDS = {"name": "Words", "sets": [{"fronts": [f"{n}{x}" for x in "abcd"]} for n in range(9)]}


def counted_from_records(labels):
    """By pupil and by set, as (chances, kept)."""
    chances, kept = Counter(), Counter()
    for played in Round.objects.exclude(chances=None):
        for seat, number, was_kept in played.chances:
            entrant = Seating.objects.get(game=played.game_id, number=seat).entrant
            for name in entrant.name.split(" & "):
                chances.update([name, labels[number]])
                kept.update([name, labels[number]] * was_kept)
    return {key: (chances[key], kept[key]) for key in chances}


def reported(school_class):
    read = school_class.get("/report")
    lines = [each for each in read["pupils"] + read["sets"] if each["chances"]]
    return {n.get("name") or n["label"]: (n["chances"], n["kept"]) for n in lines}


def labels_of(deck):
    return [each.label for each in library.find(deck).sets]


@pytest.mark.both_databases
def test_it_names_the_pupil_who_passes_away_two_sets_and_agrees_with_the_records():
    school_class = Class()
    deck = school_class.teacher.post("decks", **WORDS).json()["code"]
    lesson = Lesson(school_class, [ADA, BO, (CY, DAG)], deck=deck, heats=4, rounds=10)
    lesson.entrants[1].drops = {2, 7}
    lesson.start().play_to_the_end()
    assert reported(school_class) == counted_from_records(labels_of(deck))

    browser = school_class.teacher.browser
    for query in ("", f"?game={lesson.code}"):
        page = browser.get(f"{school_class.url}report/{query}")
        read = page.context["report"]
        assert {name.label for name, _ in read.hardest} == {"2a", "7a"}
        assert [line.pupil.name for line in read.to_look_at] == [BO]
        assert {name.label for name, _ in read.to_look_at[0].most_missed} == {"2a", "7a"}
        assert [line.pupil.name for line in read.lines if line.in_a_pair] == [CY, DAG]
        assert "no test mark" in words(page)

    own = lesson.entrants[1].browser.get(lesson.url)
    [figures] = own.context["own_figures"]
    assert {each.label for each in figures["to_practise"]} == {"2a", "7a"}
    fours = {line["name"]: line["points"] for line in lesson.seen()["standings"]}
    assert f"{BO}, you made {fours[BO]} four" in words(own)
    assert f"Together you made {sum(fours.values())} fours!" in words(own)

    rows = workbook_rows(browser.get(f"{school_class.url}report.xlsx").getvalue())
    sums = [row for row in rows if row["chances"] and not (row["pupil"] and row["set"])]
    totals = {row["pupil"] or row["set"]: (row["chances"], row["kept"]) for row in sums}
    assert totals == reported(school_class)

    practice = browser.post(f"{school_class.url}practise/")
    fronts = Tournament.objects.get(code=code_in(practice)).deck.fronts
    assert (fronts.count(4), fronts[2], fronts[7]) == (8, 4, 4)


def test_games_add_up_across_versions_of_a_deck_and_the_wall_shows_last_time():
    school_class = Class()
    maker = school_class.teacher
    deck = maker.post("decks", **WORDS).json()["code"]
    first = Lesson(school_class, deck=deck, heats=1).start().play_to_the_end()
    before = Counter({key: had for key, (had, _) in reported(school_class).items()})
    backwards = WORDS | {"sets": WORDS["sets"][::-1]}
    maker.client.put(f"/api/v1/decks/{deck}", backwards, content_type="application/json")
    Round.objects.all().delete()
    second = Lesson(school_class, deck=deck, heats=1).start().play_to_the_end()
    added = Counter({key: had for key, (had, _) in counted_from_records(labels_of(deck)).items()})
    assert {key: had for key, (had, _) in reported(school_class).items()} == before + added
    wall = words(maker.browser.get(f"{second.url}screen/"))
    assert f"Last time: {first.row.class_game.fours}" in wall

    maker.client.delete(f"/api/v1/decks/{deck}")
    assert reported(school_class).keys() == set(NAMES[:4])
    assert maker.browser.get(f"{school_class.url}report/").status_code == 200


def test_an_emptied_store_and_a_repeated_write_lose_no_round_and_count_none_twice(runtime):
    lesson = Lesson(heats=1, rounds=4).start()
    [code] = lesson.seen()["in_play"]
    lesson.play_table(code, rounds=2)
    version, table, _ = runtime.call(runtime.service.load(code))
    writing.record(table, version + 1)
    assert runtime.call(runtime.store.drop(code, version))
    lesson.play_table(code)
    assert (Round.objects.count(), tables.look(code).phase) == (4, "over")
    assert reported(lesson.school_class) == counted_from_records(labels_of("sums"))


def test_under_ten_chances_there_is_no_percentage_and_no_verdict():
    few, enough = Count(9, 0), Count(10, 4)
    lines = [Line(Pupil(name="Few"), few), Line(Pupil(name="Enough"), enough)]
    read = Report(lines, {SetName("sums", "7"): few, SetName("sums", "8"): enough}, Count(19, 4))
    assert (few.percent, enough.percent) == (None, 40)
    assert [name.label for name, _ in read.hardest] == ["8"]
    assert [line.pupil.name for line in read.to_look_at] == ["Enough"]


def report_of(deck, counts):
    Class()
    pupil = Pupil.objects.earliest("pk")
    figures = {str(number): count for number, count in enumerate(counts)}
    pupil.totals.create(deck_code=deck, deck_version=1, counts=figures)
    return of_class(pupil.school_class, deck)


def test_practice_has_the_sets_that_the_report_calls_hardest():
    read = report_of("times", [*[[1, 0]] * 8, [30, 3], [30, 4], [30, 5], [30, 30]])
    shape = read.hardest_of(library.find("times"))
    assert [n for n, fronts in enumerate(shape.fronts) if fronts] == [0, 1, 2, 3, 4, 8, 9, 10]


def test_two_sets_with_one_label_are_counted_apart():
    sets = [{"label": "Same", **each} for each in WORDS["sets"]]
    deck = teacher("Maker").post("decks", name="Alike", sets=sets).json()["code"]
    found = report_of(deck, [[10, 0], [10, 10]]).sets
    assert {name.label: count.kept for name, count in found.items()} == {"Same": 0, "Same (2)": 10}
