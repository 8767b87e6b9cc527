"""Listening on a port, and the addresses at which others can reach it."""

import errno
import ipaddress
import socket
from contextlib import suppress

import ifaddr

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import printable

_DOCUMENTATION_HOST = "192.0.2.1"  # RFC 5737 reserves it, so its route is the default one
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtual", "vbox", "tun", "tap", "wg", "vpn")


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"it is in use. Stop what uses it, or pass another {wording.option('port')}.", f"port {port}"
            ) from None
        raise InputError(
            f"cannot listen there: {error.strerror}.", printable(f"{host} port {port}")
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_private(listener: socket.socket) -> bool:
    """Whether only this computer can reach it."""
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def addresses_of(listener: socket.socket) -> list[str]:
    """Each as `host:port`. If it listens on all of them, the likeliest to work from a phone comes first."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if (own := ipaddress.ip_address(host)).is_unspecified:
        hosts = _network_hosts(own.version) or ["::1" if own.version == 6 else "127.0.0.1"]
    return [f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host in hosts]


def own_address(listener: socket.socket) -> str:
    """The address for this computer's own browser. Over loopback, a secret in it stays off the network."""
    host, port = listener.getsockname()[:2]
    return {"0.0.0.0": f"127.0.0.1:{port}", "::": f"[::1]:{port}"}.get(host) or addresses_of(listener)[0]


def _network_hosts(version: int) -> list[str]:
    """Real adapters come before those of containers and VPNs, and the one with the default route first."""
    routed, found = _routed_host(), []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for ip in adapter.ips:
            host = ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            if host.version == version and not (host.is_loopback or host.is_link_local):
                found.append((is_virtual, str(host) != routed, str(host)))
    return [host for *_, host in sorted(found)]


def _routed_host() -> str | None:
    """Connecting a datagram socket only chooses a route, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_DOCUMENTATION_HOST, 9))
        return str(probe.getsockname()[0])
    return None
