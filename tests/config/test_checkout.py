"""What a fresh clone relies on: the scripts' environment, the lock files and the manual."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from harness.processes import PATIENCE, ROOT
from harness.server import run_command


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
    assert "Invalid requirement: 'not a requirement'" in failed.stderr
    assert "Installing failed" in failed.stderr
    assert "network" not in failed.stderr


def test_on_windows_the_scripts_leave_ctrl_c_to_the_server():
    """Windows's branch, with the signal sent to both processes as its console does."""
    server = (
        "import signal, sys\n"
        "signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])\n"
        "print('ready', flush=True)\n"
        "signal.sigwait([signal.SIGINT])\n"
        "sys.exit(7)"
    )
    script = (
        "import environment, sys\n"
        "environment.WINDOWS, environment.PYTHON = True, sys.executable\n"
        f"environment.become('-c', {server!r})"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=ROOT / "scripts",
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as parent:
        assert parent.stdout.readline() == b"ready\n"
        os.killpg(parent.pid, signal.SIGINT)
        assert parent.wait(PATIENCE) == 7


def applying(lines, system):
    return [
        each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(system)
    ]


def pins(name, system):
    text = (ROOT / "requirements" / f"{name}.txt").read_text()
    locked = applying(re.findall(r"^\w[^\\\n]*", text, re.MULTILINE), system)
    return {each.name: str(each.specifier).removeprefix("==") for each in locked}


@pytest.mark.parametrize(
    ("platform", "machine"),
    [
        ("linux", "x86_64"),
        ("linux", "aarch64"),
        ("darwin", "x86_64"),
        ("darwin", "arm64"),
        ("win32", "AMD64"),
        ("win32", "ARM64"),
    ],
)
def test_the_lock_files_satisfy_the_project(platform, machine):
    system = {"sys_platform": platform, "platform_machine": machine}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = {"run": project["project"]["dependencies"], "dev": project["dependency-groups"]["dev"]}
    for name, requirements in wanted.items():
        locked = pins(name, system)
        for requirement in applying(requirements, system):
            version = locked.get(canonicalize_name(requirement.name))
            assert version, f"Run scripts/lock: {requirement} is missing"
            assert version in requirement.specifier, f"Run scripts/lock: {requirement}"
    run = pins("run", system)
    assert run.items() <= pins("dev", system).items()
    assert {"psycopg", "psycopg-pool", "tzdata"} <= run.keys()
    assert ("psycopg-binary" in run) == (machine != "ARM64")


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
