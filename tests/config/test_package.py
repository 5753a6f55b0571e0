"""The package, far from the checkout. CI names a real installation with --installed."""

import re
import subprocess
import sys
import zipfile

import pytest

from harness.processes import ROOT
from tests.config.client import QUICK_MATCH, Visitor

GAMES = ("sleep", "pig", "spoons", "donkey")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (file,) = folder.glob("*.whl")
    with zipfile.ZipFile(file) as archive:
        yield archive


def test_the_wheel_has_the_source_and_its_data_but_no_tests(wheel):
    names = set(wheel.namelist())
    packages = {name.split("/")[0] for name in names if ".dist-info/" not in name}
    assert packages == {"accounts", "config", "games", "gatherings"}
    assert {
        "config/locale/it/LC_MESSAGES/djangojs.po",
        "config/static/css/site.css",
        "config/templates/base.html",
        "games/engine/commit.lua",
    } <= names


def test_the_package_hosts_each_game_and_writes_only_to_its_data_folder(
    pytestconfig, wheel, start_server, tmp_path
):
    unpacked, home, elsewhere = (tmp_path / name for name in ("unpacked", "home", "elsewhere"))
    home.mkdir()
    elsewhere.mkdir()
    wheel.extractall(unpacked)
    installed = pytestconfig.getoption("--installed")
    program = [installed] if installed else [sys.executable, "-B", "-m", "config"]
    before = set(tmp_path.rglob("*"))
    server = start_server(
        command=[*program, "serve", "--port", "{port}"],
        cwd=elsewhere,
        HOME=home,
        PYTHONPATH="" if installed else unpacked,
        SLEEP_DATA_DIR=tmp_path / "data",
        **QUICK_MATCH,
    )
    visitor = Visitor(server.url)

    records = [visitor.play_match(game=game) for game in GAMES]

    assert [(each["game"], each["status"]) for each in records] == [
        (game, "finished") for game in GAMES
    ]
    assert visitor.play_match(game="donkey", deck="animals")["deck"]["code"] == "animals"
    assert "Burro" in Visitor(server.url).get("/es/").text
    page = visitor.get(f"/t/{records[0]['code']}/").raise_for_status().text
    files = re.findall(r'"(/static/[^"#]+)', page)
    assert {visitor.get(file).status_code for file in files} == {200}
    catalog = re.search(r'src="([^"]*(?:i18n|catalog|messages)[^"]*)"', page)[1]
    assert "Passa" in visitor.get(catalog, headers={"Accept-Language": "it"}).text
    written = set(tmp_path.rglob("*")) - before
    assert {path.relative_to(tmp_path).parts[0] for path in written} == {"data"}
