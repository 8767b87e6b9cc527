from types import SimpleNamespace

import pytest
from ifaddr import IP, Adapter

from saddlepoint.web import addresses


def listening_at(host):
    return SimpleNamespace(getsockname=lambda: (host, 8765))


@pytest.mark.parametrize(
    ("routed", "first"),
    [("10.0.0.7", "10.0.0.7"), ("192.168.1.5", "192.168.1.5"), ("10.8.0.2", "10.0.0.7"), (None, "10.0.0.7")],
)
def test_the_join_address_is_that_of_a_real_network(monkeypatch, routed, first):
    hosts = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "eth1": "169.254.3.3"}
    hosts |= {"wlan0": "192.168.1.5", "eth0": "10.0.0.7", "eth2": ("2001:db8::1", 0, 0)}
    adapters = [Adapter(name, name, [IP(host, 24, name)]) for name, host in hosts.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_routed_host", lambda: routed)
    found = addresses.addresses_of(listening_at("0.0.0.0"))
    assert found[0] == f"{first}:8765" and len(found) == 4
    assert addresses.addresses_of(listening_at("::")) == ["[2001:db8::1]:8765"]


def test_the_lecturer_s_link_stays_off_the_network_where_it_can():
    assert addresses.own_address(listening_at("0.0.0.0")) == "127.0.0.1:8765"
    assert addresses.own_address(listening_at("10.0.0.7")) == "10.0.0.7:8765"
