"""docker-compose.yml, and the same arrangement of processes without Docker."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
import yaml

from harness.processes import PATIENCE, ROOT, require, wait_until
from harness.redis import RedisServer
from harness.server import environment
from tests.config.client import QUICK_MATCH, Visitor

HTTPS = {
    "POSTGRES_PASSWORD": "p",
    "SLEEP_PORT": 443,
    "SLEEP_PUBLIC_URL": "https://sleep.example.org/",
}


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


def published(project):
    ports = project["services"]["proxy"]["ports"]
    return {(port.get("host_ip"), int(port["published"]), port["target"]) for port in ports}


def test_without_https_only_this_machine_can_connect(compose_config):
    for files in ((), ("deploy/ipv6.yml",)):
        project = json.loads(compose_config(*files, POSTGRES_PASSWORD="p").stdout)
        assert published(project) == {("127.0.0.1", 8000, 8000)}


def test_with_https_anybody_can_connect_and_plain_http_is_redirected(
    compose_config, new_proxy, site
):
    project = json.loads(compose_config("deploy/https.yml", **HTTPS).stdout)
    assert published(project) == {(None, 443, 8000), (None, 80, 8080)}
    [mounted] = project["services"]["proxy"]["configs"]
    proxy = new_proxy("https")
    file = mounted["target"].replace("/etc/sleep", str(proxy.folder))
    Path(file).write_text(project["configs"][mounted["source"]]["content"].replace("$$", "$"))
    proxy.serve(site)

    for port in (proxy.plain_port, proxy.port):
        visitor = Visitor(f"http://127.0.0.1:{port}")
        for method, path in (("GET", "/t/K7QK7Q/?watch=1"), ("POST", "/api/v1/guests")):
            response = visitor.http.request(method, path, headers={"Host": "forged.example"})
            assert response.status_code == 301
            assert response.headers["Location"] == f"https://sleep.example.org{path}"


def test_the_https_file_swaps_the_listener(compose_config):
    services = json.loads(compose_config("deploy/https.yml", **HTTPS).stdout)
    mounts = {v["target"]: v["source"] for v in services["services"]["proxy"]["volumes"]}
    assert mounts == {
        "/etc/sleep/nginx.conf": f"{ROOT}/deploy/nginx.conf",
        "/etc/sleep/upstream.conf": f"{ROOT}/deploy/upstream.conf",
        "/etc/sleep/listen.conf": f"{ROOT}/deploy/listen-https.conf",
        "/etc/sleep/certificates": f"{ROOT}/deploy/certificates",
    }


def test_every_log_is_rotated(compose_config):
    services = json.loads(compose_config(POSTGRES_PASSWORD="p").stdout)["services"]
    for service in services.values():
        assert service["logging"]["options"].keys() == {"max-size", "max-file"}


def test_the_ipv6_file_gives_the_proxy_alone_an_ipv6_network(compose_config):
    files = ("deploy/https.yml", "deploy/ipv6.yml")
    project = json.loads(compose_config(*files, **HTTPS).stdout)
    proxy = project["services"].pop("proxy")
    assert project["networks"]["players"]["enable_ipv6"]
    assert proxy["networks"].keys() == {"default", "players"}
    assert all(each["networks"].keys() == {"default"} for each in project["services"].values())
    mounts = {volume["target"]: volume["source"] for volume in proxy["volumes"]}
    assert mounts["/etc/sleep/ipv6"] == f"{ROOT}/deploy/ipv6"
    assert mounts["/etc/sleep/listen.conf"] == f"{ROOT}/deploy/listen-https.conf"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_with_the_ipv6_files_the_proxy_sees_both_kinds_of_address(new_proxy, site, scheme):
    proxy = new_proxy(scheme)
    proxy.add_ipv6()
    proxy.serve(site)

    for host in ("127.0.0.1", "[::1]"):
        Visitor(f"{scheme}://{host}:{proxy.port}").get("/healthz").raise_for_status()

    wait_until(lambda: " ::1 GET health 200" in proxy.log_text(), "the IPv6 address in the log")


def test_the_manuals_reload_renews_the_certificate_and_keeps_sockets(new_proxy, site):
    proxy = new_proxy("https").serve(site)
    ada = Visitor(proxy.url, proxy.tls)
    code = ada.open_table()
    manual = (ROOT / "docs" / "hosting.md").read_text()
    options = re.search(r"docker compose exec -T proxy nginx (.*)", manual)[1]
    options = re.sub("/tmp|/etc/sleep", str(proxy.folder), options).split()

    def is_served_by(tls):
        with socket.create_connection(("127.0.0.1", proxy.port)) as plain:
            try:
                tls.wrap_socket(plain, server_hostname="127.0.0.1").close()
            except ssl.SSLCertVerificationError:
                return False
        return True

    token = ada.http.headers["Authorization"]
    with ada.socket(f"/ws/v1/tables/{code}", Authorization=token) as seat:
        renewed = proxy.make_certificate()
        assert not is_served_by(renewed)
        subprocess.run([proxy.command[0], "-e", "stderr", *options], check=True)
        wait_until(lambda: is_served_by(renewed), "the new certificate")

        Visitor(site.url).http.post(
            f"/api/v1/tables/{code}/start", json={}, headers={"Authorization": token}
        ).raise_for_status()
        while json.loads(seat.recv(PATIENCE)).get("phase") in (None, "lobby"):
            pass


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
