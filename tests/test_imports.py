"""Who may import whom."""

import ast
import os
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
IMPURE = {"asyncio", "datetime", "io", "logging", "os", "pathlib", "random", "secrets", "time"}


def imported_by(source, package):
    """Every name that a module imports, in full, wherever in the file it does so."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def offences(folder, forbidden):
    paths = sorted((ROOT / folder).rglob("*.py"))
    assert paths
    return [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in paths
        for name in imported_by(path.read_bytes(), ".".join(path.relative_to(ROOT).parent.parts))
        if forbidden(name)
    ]


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def test_relative_and_nested_imports_are_seen():
    source = "from .. import models\ndef late():\n    import django.db"
    assert list(imported_by(source, "games.rules")) == ["games.models", "django.db"]


def test_the_rules_use_the_standard_library_alone_and_no_clock_chance_or_io_from_it():
    allowed = ["games.rules", "games.definitions", *(sys.stdlib_module_names - IMPURE)]
    assert offences("games/rules", lambda name: not within(name, *allowed)) == []
    assert offences("games/definitions", lambda name: not within(name, *allowed)) == []


def test_no_rules_import_each_other_in_a_circle():
    imports = {
        f"games.rules.{path.stem}": {
            ".".join(name.split(".")[:3]) for name in imported_by(path.read_bytes(), "games.rules")
        }
        for path in ROOT.glob("games/rules/[!_]*.py")
    }
    order = list(TopologicalSorter(imports).static_order())  # It raises on a circle, and names it.
    assert order.index("games.rules.view") < order.index("games.rules.bots")


def test_the_engine_knows_the_rules_and_nothing_of_django():
    libraries = ["hiredis", "msgspec", "redis"]
    allowed = ["games.engine", "games.rules", *libraries, *sys.stdlib_module_names]
    assert offences("games/engine", lambda name: not within(name, *allowed)) == []


@pytest.mark.parametrize("folder", ["accounts", "games"])
def test_gatherings_are_unknown_to_what_they_use(folder):
    assert offences(folder, lambda name: within(name, "gatherings")) == []


def test_accounts_never_import_games():
    assert offences("accounts", lambda name: within(name, "games")) == []


@pytest.mark.parametrize("folder", ["accounts", "config", "games", "gatherings"])
def test_the_product_never_imports_its_tests_or_benchmarks(folder):
    assert offences(folder, lambda name: within(name, "tests", "benchmarks")) == []


def effects_of_importing(source):
    """The lines at a module's top level that call something for its effect, or hook a signal."""
    for node in ast.parse(source).body:
        is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        decorators = map(ast.unparse, getattr(node, "decorator_list", []))
        if is_call or isinstance(node, ast.With) or any("receiver(" in d for d in decorators):
            yield node.lineno


def test_importing_a_module_does_nothing():
    # An ASGI server and Django's admin ask for an import alone.
    exceptions = {"config/asgi.py", "accounts/admin.py"}
    paths = [
        path
        for name in ("accounts", "config", "games", "gatherings")
        for path in ROOT.glob(f"{name}/**/*.py")
    ]
    with_effects = {
        path.relative_to(ROOT).as_posix()
        for path in paths
        if any(effects_of_importing(path.read_bytes()))
    }
    assert with_effects == exceptions


def test_the_rules_can_be_imported_beside_somebody_elses_config(tmp_path):
    (tmp_path / "config.py").write_text("MINE = True\n")
    program = "import games.rules.creation, config; assert config.MINE"
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, check=True)
