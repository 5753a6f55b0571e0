"""Dates in the viewer's zone, whatever zones the host has."""

import zoneinfo

import pytest

from games.views.middleware import TIMEZONE_COOKIE, zone_of


@pytest.fixture
def host_without_zones():
    """As Windows is, and as Debian is for old names without tzdata-legacy."""
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache(only_keys=["Asia/Calcutta", "Europe/Kiev"])
    yield
    zoneinfo.reset_tzpath()


@pytest.mark.parametrize("zone", ["Asia/Calcutta", "Europe/Kiev"])
def test_an_old_zone_name_is_understood(host_without_zones, rf, zone):
    request = rf.get("/", headers={"Cookie": f"{TIMEZONE_COOKIE}={zone}"})
    assert str(zone_of(request)) == zone
