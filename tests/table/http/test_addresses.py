"""What a server on a network tells its host. Nothing here listens."""

import socket
from unittest.mock import MagicMock

import ifaddr
import zxingcpp
from PIL import Image

from backroom.table.http.listeners import listening
from backroom.table.http.server import greeting
from backroom.table.http.site import site_for

LIT_HALVES = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}


def scanned(lines):
    """What a phone reads from a dark terminal."""
    picture = Image.new("L", (len(lines[0]), 2 * len(lines)))
    picture.putdata(
        [LIT_HALVES[block][half] for line in lines for half in (0, 1) for block in line]
    )
    return zxingcpp.read_barcode(
        picture.resize((8 * picture.width, 8 * picture.height), Image.NEAREST)
    ).text


def test_on_a_network_the_address_comes_from_the_interfaces_with_a_code_that_scans(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "wlan0": "192.168.1.20",
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "socket", None)  # so that any probe would fail
    site = site_for("0.0.0.0", "0.0.0.0", 8206, None)
    own, others, *code, key, _ = greeting(site, "a file").splitlines()
    assert own == "Backroom is at http://localhost:8206/"
    assert others == "Other devices open http://192.168.1.20:8206/ or http://172.17.0.1:8206/"
    assert key == f"The workshop's key is {site.workshop_key}"
    assert scanned(code) == "http://192.168.1.20:8206/"
    assert site.accepts_host("study.local:8206")
    assert site.accepts_origin("http://study.local:8206", "study.local:8206")
    assert not site.accepts_origin("http://other.example", "study.local:8206")


def test_on_every_ipv6_address_it_listens_on_ipv4_too_and_offers_both(monkeypatch):
    def pretend_to_listen(address, family):
        listener = MagicMock(family=family)
        listener.__enter__.return_value = listener
        listener.getsockname.return_value = (address[0], address[1] or 49152)
        return listener

    def opened_for(host):
        with listening(host, 0) as listeners:
            return [(each.family, *each.getsockname()) for each in listeners]

    monkeypatch.setattr(socket, "create_server", pretend_to_listen)
    assert opened_for("::") == [(socket.AF_INET6, "::", 49152), (socket.AF_INET, "0.0.0.0", 49152)]
    assert opened_for("::1") == [(socket.AF_INET6, "::1", 49152)]

    ips = [("fe80::1", 0, 2), ("fd00::20", 0, 0), ("::1", 0, 0), "192.168.1.20"]
    adapter = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP(ip, 24, "wlan0") for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    both = ["http://192.168.1.20:8206/", "http://[fd00::20]:8206/"]
    assert site_for("::", "::", 8206, None).shared_addresses == both
    assert site_for("0.0.0.0", "0.0.0.0", 8206, None).shared_addresses == both[:1]


def test_on_loopback_no_address_is_offered_to_others(server):
    assert server.http.get("/api/server").json()["address"] is None
    assert server.greeting == f"Backroom is at {server.url}/\n"
