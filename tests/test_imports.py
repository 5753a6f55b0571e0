"""What import-linter cannot check. Its contracts, in pyproject.toml, say who may import whom."""

import ast
import os
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parent.parent
PRODUCT = ("accounts", "config", "games", "gatherings")
IMPURE = {"asyncio", "datetime", "io", "logging", "os", "pathlib", "random", "secrets", "time"}


@pytest.fixture(scope="module")
def imports():
    """What each module imports. A library goes by its first name alone."""
    graph = grimp.build_graph(*PRODUCT, include_external_packages=True, cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def taken_from_outside(imports, *packages):
    used = {name for module in imports if within(module, *packages) for name in imports[module]}
    return {name for name in used if not within(name, *packages)}


def test_the_rules_use_the_standard_library_alone_and_no_clock_chance_or_io_from_it(imports):
    used = taken_from_outside(imports, "games.rules", "games.definitions")
    assert "typing" in used
    assert used - (sys.stdlib_module_names - IMPURE) == set()


def test_the_engine_knows_the_rules_and_nothing_of_django(imports):
    used = taken_from_outside(imports, "games.engine", "games.rules", "games.definitions")
    assert used - sys.stdlib_module_names == {"hiredis", "msgspec", "redis"}


def test_no_circle_runs_through_a_packages_own_file(imports):
    """import-linter compares siblings, so it misses a circle through an `__init__.py`."""
    order = list(TopologicalSorter(imports).static_order())  # It raises on a circle, and names it.
    assert order.index("games.rules.moves") < order.index("games.rules")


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
    paths = [path for name in PRODUCT for path in ROOT.glob(f"{name}/**/*.py")]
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
