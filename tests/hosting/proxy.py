"""nginx on loopback, with the configuration in deploy/."""

import socket
import ssl
import subprocess

from tests.support.processes import ROOT, Process, free_port, require

DEPLOY = ROOT / "deploy"
IDLE_LIMIT = "proxy_read_timeout 60s;"


class Proxy(Process):
    """Only the addresses differ from the files that compose mounts, and the idle limit if given."""

    def __init__(self, folder, scheme):
        nginx = require("nginx", "/usr/sbin/nginx", install="nginx")
        self.folder = folder
        self.port = free_port()
        self.url = f"{scheme}://127.0.0.1:{self.port}"
        self.tls = self.make_certificate() if scheme == "https" else None
        listen = (DEPLOY / f"listen-{scheme}.conf").read_text()
        (folder / "listen.conf").write_text(listen.replace("8000", f"127.0.0.1:{self.port}"))
        command = [nginx, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
        super().__init__(command, folder / "nginx.log")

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
            listen = file.read_text().replace("[::]:8000", f"[::1]:{self.port}")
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
