import pytest

from gatherings.models import Seating
from gatherings.tournaments import scoring
from tests.support.workbooks import workbook_rows

from .support import Event

pytestmark = pytest.mark.usefixtures("runtime")


def test_the_workbook_has_the_pages_scores_and_every_row_adds_up():
    event = Event(heats=3).start()
    event.enter("Late")
    event.play_to_the_end()
    Seating.objects.update(score=scoring.WHOLE // 3)
    browser = event.organiser.browser

    rows = workbook_rows(browser.get(f"{event.url}result.xlsx").getvalue())

    on_the_page = [int(row.score) for row in browser.get(event.url).context["rows"]]
    assert [row["score"] for row in rows] == on_the_page
    for row in rows:
        parts = [cell for heading, cell in row.items() if heading.endswith("_score") and cell]
        assert sum(parts) == row["score"]
    assert {row["name"]: row["late_score"] for row in rows if row["late_score"]} == {"Late": 50}
