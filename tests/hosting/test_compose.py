"""docker-compose.yml, and the same arrangement of processes without Docker."""

import json
import shutil
import subprocess

import pytest
import yaml

from tests.hosting.client import QUICK_MATCH, Visitor
from tests.support.processes import ROOT, require
from tests.support.redis import RedisServer
from tests.support.server import environment


@pytest.fixture
def compose_config(tmp_path):
    """What compose makes of the files, with no .env but the given variables."""
    plugin = ["docker", "compose"]
    probe = shutil.which("docker") and subprocess.run([*plugin, "version"], capture_output=True)
    works = probe and probe.returncode == 0
    compose = plugin if works else [require("docker-compose", install="Docker Compose")]
    (tmp_path / ".env").touch()

    def run(*files, **variables):
        options = [f"--file={file}" for file in ("docker-compose.yml", *files)]
        command = [*compose, f"--env-file={tmp_path}/.env", *options, "config", "--format=json"]
        env = environment(**variables)
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)

    return run


def test_compose_has_no_password_of_its_own(compose_config):
    result = compose_config(POSTGRES_PASSWORD="")
    assert result.returncode != 0
    assert "put a password in .env" in result.stderr


def test_only_the_proxy_is_published_and_links_follow_its_port(compose_config):
    services = json.loads(compose_config(POSTGRES_PASSWORD="p", SLEEP_PORT=81).stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert services["web1"] == services["web2"]
    assert services["web1"]["environment"]["SLEEP_PUBLIC_URL"] == "http://localhost:81"


def test_the_https_file_swaps_the_listener(compose_config):
    services = json.loads(compose_config("deploy/https.yml", POSTGRES_PASSWORD="p").stdout)
    mounts = {v["target"]: v["source"] for v in services["services"]["proxy"]["volumes"]}
    assert mounts == {
        "/etc/sleep/nginx.conf": f"{ROOT}/deploy/nginx.conf",
        "/etc/sleep/upstream.conf": f"{ROOT}/deploy/upstream.conf",
        "/etc/sleep/listen.conf": f"{ROOT}/deploy/listen-https.conf",
        "/etc/sleep/certificates": f"{ROOT}/deploy/certificates",
    }


@pytest.fixture
def compose_redis(tmp_path):
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    server = RedisServer(tmp_path, *services["redis"]["command"][1:])
    yield server.start()
    server.kill()


def test_the_arrangement_hosts_matches_with_either_server_gone(
    compose_redis, postgres_server, new_proxy, start_server
):
    assert compose_redis.client().config_get("appendonly", "maxmemory-policy") == {
        "appendonly": "yes",
        "maxmemory-policy": "noeviction",
    }
    proxy = new_proxy()
    settings = {
        "DATABASE_URL": postgres_server.url,
        "REDIS_URL": compose_redis.url,
        "SLEEP_PUBLIC_URL": proxy.url,
        **QUICK_MATCH,
    }
    first, second = (start_server(wait=False, **settings) for _ in range(2))
    visitor = Visitor(proxy.serve(first.wait_until_ready(), second.wait_until_ready()).url)

    records = [visitor.play_match()]
    assert all(f"127.0.0.1:{server.port} 20" in proxy.log_text() for server in (first, second))
    first.kill()
    records.append(visitor.play_match())
    first.start()
    second.stop()
    records.append(visitor.play_match())

    assert [visitor.record(record["code"]) for record in records] == records
