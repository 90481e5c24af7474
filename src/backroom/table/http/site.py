"""Where the server can be reached, and which Host and Origin headers are therefore its own."""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from backroom.core.errors import SetupError, quote

ANY_IPV4 = "0.0.0.0"
ANY_IPV6 = "::"
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")
_KEY_BYTES = 16


@dataclass(frozen=True)
class Site:
    own_address: str
    """For a browser on this computer."""
    shared_addresses: list[str]
    """For other devices, the likeliest first."""
    is_loopback: bool
    public_url: str | None

    @cached_property
    def workshop_key(self) -> str | None:
        """None where only this computer can reach the server."""
        if self.is_loopback and self.public_url is None:
            return None
        return os.environ.get("BACKROOM_WORKSHOP_KEY") or secrets.token_urlsafe(_KEY_BYTES)

    @property
    def has_hosts_key(self) -> bool:
        """Whether the host chose the workshop's key, and so need not be shown it."""
        return self.workshop_key == os.environ.get("BACKROOM_WORKSHOP_KEY", "")

    def accepts_host(self, host: str) -> bool:
        """On loopback, any other name is a page that has pointed its own name at this computer."""
        if not self.is_loopback:
            return True
        name = _host_name(f"//{host}")
        return _is_loopback(name) or (
            self.public_url is not None and name == _host_name(self.public_url)
        )

    def accepts_origin(self, origin: str, host: str) -> bool:
        """Whether a request comes from one of this server's own pages."""
        origin = origin.lower()
        if self.public_url is not None and origin == _origin_of(self.public_url):
            return True
        return origin in (f"http://{host.lower()}", f"https://{host.lower()}")

    def root_for(self, origin: str) -> str:
        """The home page's address, as it is for a page of that origin."""
        if self.public_url is not None and origin.lower() == _origin_of(self.public_url):
            return self.public_url
        return f"{origin}/"


def site_for(host: str, bound_address: str, port: int, public_url: str | None) -> Site:
    """`host` is what was asked for, and `bound_address` what the socket made of it."""
    is_loopback = _is_loopback(bound_address)
    is_everywhere = bound_address in (ANY_IPV4, ANY_IPV6)
    if public_url is not None:
        shared = [public_url]
    elif is_everywhere:
        addresses = network_addresses(with_ipv6=bound_address == ANY_IPV6)
        shared = [_url(address, port) for address in addresses]
    else:
        shared = [] if is_loopback else [_url(host, port)]
    own = "localhost" if is_everywhere else bound_address if is_loopback else host
    return Site(_url(own, port), shared, is_loopback, public_url)


def checked_public_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        is_plain = not (parts.query or parts.fragment or parts.username) and parts.port != 0
        if (
            parts.scheme in _DEFAULT_PORTS
            and parts.hostname
            and is_plain
            and parts.geturl().isprintable()
        ):
            return parts.geturl().rstrip("/") + "/"
    raise SetupError(f"--public-url must be like https://club.example/games/, not {quote(url)}.")


def network_addresses(*, with_ipv6: bool) -> list[str]:
    """This computer's addresses, read from its interfaces. Nothing is sent anywhere."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL_INTERFACES)
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if (each.is_IPv4 or with_ipv6) and not (address.is_loopback or address.is_link_local):
                ranked.append(((is_virtual, each.is_IPv6, not address.is_private), str(address)))
    return [address for _, address in sorted(ranked, key=lambda each: each[0])]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _origin_of(url: str) -> str:
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(_DEFAULT_PORTS[parts.scheme])}"


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
