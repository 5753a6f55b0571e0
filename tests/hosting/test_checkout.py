"""What a fresh clone relies on: the scripts' environment, the lock files and the manual."""

import re
import shutil
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.processes import ROOT
from tests.support.server import run_command


def test_the_environment_is_installed_once_for_each_lock_file(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "manage.py").write_text("import sys; print(sys.prefix, *sys.argv[1:])")
    lock_file = tmp_path / "requirements" / "run.txt"
    lock_file.parent.mkdir()
    lock_file.touch()

    def serve(_=None):
        return run_command("--port=1", program=[sys.executable, tmp_path / "scripts" / "serve"])

    with ThreadPoolExecutor() as pool:
        together = list(pool.map(serve, range(2)))
    assert [run.stdout for run in together] == [f"{tmp_path / '.venv'} serve --port=1\n"] * 2
    assert sorted("Installing" in run.stderr for run in together) == [False, True]
    assert serve().stderr == ""

    lock_file.write_text("not a requirement")
    failed = serve()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Installing failed" in failed.stderr


def pins(name):
    text = (ROOT / "requirements" / f"{name}.txt").read_text()
    return dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))


def test_the_lock_files_satisfy_the_project():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = {"run": project["project"]["dependencies"], "dev": project["dependency-groups"]["dev"]}
    for name, requirements in wanted.items():
        locked = pins(name)
        for requirement in map(Requirement, requirements):
            version = locked.get(canonicalize_name(requirement.name))
            assert version, f"Run scripts/lock: {requirement} is missing"
            assert version in requirement.specifier, f"Run scripts/lock: {requirement}"
    assert pins("run").items() <= pins("dev").items()


def test_the_lock_files_name_no_index_or_folder():
    assert not any("/" in line for name in ("run", "dev") for line in requirement_lines(name))
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


def requirement_lines(name):
    lines = (ROOT / "requirements" / f"{name}.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]


def test_the_manual_lists_exactly_the_settings_that_are_read():
    read = re.findall(r'env\.\w+\("(\w+)"', (ROOT / "config" / "settings.py").read_text())
    manual = (ROOT / "docs" / "hosting.md").read_text()
    section = manual.split("## Settings")[1].split("\n## ")[0]
    assert set(re.findall(r"^\| `([A-Z_]+)`", section, re.MULTILINE)) == set(read)
