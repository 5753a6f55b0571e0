"""Party mode: the address at which phones on the home network reach this machine."""

import io
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr
import segno

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
VIRTUAL_PREFIXES = ("docker", "br-", "bridge", "veth", "virbr", "lx", "cni", "podman", "vbox", "vm")
TUNNEL_PREFIXES = ("tun", "tap", "utun", "wg", "zt", "tailscale")
VIRTUAL_WORDS = ("virtual", "vpn", "wireguard")  # Windows describes its adapters in words.
LIKELIEST_FIRST = [ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_url(host: str, port: int) -> str:
    """Where other devices find a server that listens on `host`, or "" if they cannot."""
    try:
        address = ip_address(host)
    except ValueError:
        return "" if host.lower() == "localhost" else url_of(host, port)
    if address.is_unspecified:
        best = home_address(ifaddr.get_adapters())
        return url_of(str(best), port) if best else ""
    return "" if address.is_loopback else url_of(host, port)


def home_address(adapters: Iterable[ifaddr.Adapter]) -> IPv4Address | None:
    """The likeliest address of those that the interfaces list. Nothing is sent to find out."""
    candidates = []
    for adapter in adapters:
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                unlikeliness = [address not in block for block in LIKELIEST_FIRST]
                candidates.append((_is_virtual(adapter.nice_name), unlikeliness, address))
    return min(candidates)[-1] if candidates else None


def qr_code(url: str) -> str:
    """A code for the terminal, or "" if its encoding has no block characters."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    try:
        drawing.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return ""
    if not sys.stdout.isatty():
        return drawing.getvalue()
    # White on black, so that a light terminal does not show the code inverted.
    return "".join(f"\x1b[97;40m{row}\x1b[0m\n" for row in drawing.getvalue().splitlines())


def _is_virtual(name: str) -> bool:
    name = name.lower()
    return name.startswith(VIRTUAL_PREFIXES + TUNNEL_PREFIXES) or any(
        word in name for word in VIRTUAL_WORDS
    )
