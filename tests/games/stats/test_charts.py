from datetime import UTC, datetime

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from games.stats.charts import line_chart
from games.stats.figures import Sample


def chart_of(*values):
    return line_chart([Sample(datetime(2026, 3, 1, tzinfo=UTC), value) for value in values])


@pytest.mark.parametrize(
    ("values", "marks"),
    [
        ((312, 640), [300, 400, 500, 600, 700]),
        ((1000, 1000), [990, 1000, 1010]),
        ((100, 9999), [0, 5000, 10000]),
        ((-30, 40), [-40, -20, 0, 20, 40]),
    ],
)
def test_the_grid_is_a_few_round_numbers_around_the_values(values, marks):
    assert [line.value for line in chart_of(*values).grid] == marks


def test_higher_values_are_drawn_higher():
    assert chart_of(300, 700, 400).line == "0.0,100.0 50.0,0.0 100.0,75.0"


def test_it_takes_two_samples_to_make_a_chart():
    assert chart_of() is None
    assert chart_of(300) is None


def test_coordinates_keep_their_decimal_point_in_italian():
    with translation.override("it"):
        svg = render_to_string("games/records/chart.html", {"chart": chart_of(300, 700, 350)})

    assert 'cy="87.5%"' in svg
