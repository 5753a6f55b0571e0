"""The suite's own pytest options, loaded by tests/conftest.py."""

import environ
import pytest
from django.conf import settings
from django.db import connections


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        action="store_true",
        help="run only the tests marked both_databases, on a throwaway PostgreSQL",
    )
    parser.addoption(
        "--installed",
        metavar="PROGRAM",
        help="test this installed sleep-game as the package, instead of an unpacked wheel",
    )
    parser.addoption("--fail-on-skip", action="store_true", help="count a skip as a failure")


def pytest_configure(config):
    if config.getoption("--postgres"):
        config.option.markexpr = "both_databases"


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request, django_db_modify_db_settings_parallel_suffix):
    if request.config.getoption("--postgres"):
        cluster = request.getfixturevalue("postgres_cluster")
        settings.DATABASES["default"] = environ.Env.db_url_config(cluster.url_of("postgres"))
        connections.configure_settings(settings.DATABASES)
        connections["default"] = connections.create_connection("default")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    strict = session.config.getoption("--fail-on-skip")
    if strict and reporter and reporter.stats.get("skipped") and not session.exitstatus:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("--fail-on-skip") and terminalreporter.stats.get("skipped"):
        terminalreporter.line("Tests were skipped, which --fail-on-skip makes a failure.", red=True)
