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

    pages = [each.browser.get(event.url) for each in event.entrants]
    on_the_pages = {row.name: int(row.score) for page in pages for row in page.context["rows"]}
    assert {row["name"]: row["score"] for row in rows} == on_the_pages
    for row in rows:
        parts = [cell for heading, cell in row.items() if heading.endswith("_score") and cell]
        assert sum(parts) == row["score"]
    assert {row["name"]: row["late_score"] for row in rows if row["late_score"]} == {"Late": 50}
