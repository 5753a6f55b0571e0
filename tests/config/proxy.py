"""nginx on loopback, with the configuration in deploy/."""

import re
import socket
import ssl
import subprocess

from harness.processes import ROOT, Process, free_port, require

DEPLOY = ROOT / "deploy"
IDLE_LIMIT = "proxy_read_timeout 60s;"


class Proxy(Process):
    """Only the addresses differ from the files that compose mounts, and the idle limit if given."""

    def __init__(self, folder, scheme):
        nginx = require("nginx", "/usr/sbin/nginx", install="nginx")
        self.folder = folder
        self.port = free_port()
        self.plain_port = free_port()
        """Where, with HTTPS, plain HTTP is redirected."""
        self.url = f"{scheme}://127.0.0.1:{self.port}"
        self.tls = self.make_certificate() if scheme == "https" else None
        listen = (DEPLOY / f"listen-{scheme}.conf").read_text()
        (folder / "listen.conf").write_text(self._on_loopback(listen, "127.0.0.1"))
        (folder / "public-url.conf").write_text(f'set $public_url "{self.url}";')
        command = [nginx, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
        super().__init__(command, folder / "nginx.log")

    def _on_loopback(self, text, host):
        ports = {"8000": self.port, "8080": self.plain_port}
        return re.sub(r"listen \S*(80.0)", lambda found: f"listen {host}:{ports[found[1]]}", text)

    def serve(self, *servers, idle_seconds=60):
        configuration = (DEPLOY / "nginx.conf").read_text()
        assert IDLE_LIMIT in configuration
        shortened = configuration.replace(IDLE_LIMIT, f"proxy_read_timeout {idle_seconds}s;")
        (self.folder / "nginx.conf").write_text(shortened)
        upstream = "".join(f"server 127.0.0.1:{server.port} max_fails=0;\n" for server in servers)
        (self.folder / "upstream.conf").write_text(upstream)
        return self.start()

    def add_ipv6(self):
        """What deploy/ipv6.yml mounts."""
        (self.folder / "ipv6").mkdir()
        for file in (DEPLOY / "ipv6").iterdir():
            listen = self._on_loopback(file.read_text(), "[::1]")
            (self.folder / "ipv6" / file.name).write_text(listen)

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def make_certificate(self):
        folder = self.folder / "certificates"
        folder.mkdir(exist_ok=True)
        arguments = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=sleep "
            "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        openssl = require("openssl", install="OpenSSL")
        subprocess.run([openssl, *arguments.split()], cwd=folder, check=True, capture_output=True)
        return ssl.create_default_context(cafile=folder / "fullchain.pem")
