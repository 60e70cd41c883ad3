"""Which URLs a webhook may post to, so that an app cannot reach into the server's own network."""

import re
import socket
from collections.abc import Callable, Collection, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, Final, NamedTuple, TypeAlias
from urllib.parse import urlsplit

LONGEST_URL: Final = 2000

Endpoint: TypeAlias = tuple[str, int]
"""A host in its one normal spelling, and a port."""
Resolver: TypeAlias = Callable[..., Sequence[tuple[Any, ...]]]
"""Works as `socket.getaddrinfo` does."""

_PORTS: Final = {"https": 443, "http": 80}
_AUTHORITY: Final = re.compile(r"(?:\[([0-9a-f:.]+)\]|([0-9a-z_.-]+))(?::([0-9]{1,5}))?")
_NAME: Final = re.compile(r"(?:[0-9a-z_-]{1,63}\.)*([0-9a-z_-]{1,63})\.?")
_NUMBER: Final = re.compile("[0-9]+|0x[0-9a-f]*")

_GLOBAL_UNICAST: Final = ip_network("2000::/3")
_NAT64: Final = ip_network("64:ff9b::/96")
# `is_global` is true of these in some or all versions of Python.
_NOT_PUBLIC: Final = [
    ip_network(each)
    for each in (
        "168.63.129.16/32",  # Azure's services for its own virtual machines
        "192.0.0.0/24",  # protocol assignments
        "192.88.99.0/24",  # 6to4 relays
        "224.0.0.0/4",  # multicast
        "2001::/23",  # protocol assignments, such as Teredo
        "3fff::/20",  # documentation
    )
]


class NotAllowed(ValueError):
    """Its message says why, and is safe to show to the app."""


class Target(NamedTuple):
    is_tls: bool
    host: str
    port: int
    path: str
    """With the query."""
    is_exempt: bool

    @property
    def authority(self) -> str:
        """The value of the Host header."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        is_default = self.port == _PORTS["https" if self.is_tls else "http"]
        return host if is_default else f"{host}:{self.port}"


def read_url(url: str, allowed: Collection[Endpoint]) -> Target:
    """Check all that can be checked without looking up the host."""
    if len(url) > LONGEST_URL:
        raise NotAllowed(f"The URL must have at most {LONGEST_URL} characters.")
    if not re.fullmatch("[!-~]*", url):
        raise NotAllowed(
            "The URL must be ASCII, with no spaces. Percent-encode its path, and write an "
            "international host name in its xn-- form."
        )
    try:
        parts = urlsplit(url)
    except ValueError:
        raise NotAllowed("The URL's host is not a name or an address.") from None
    if parts.scheme not in _PORTS:
        raise NotAllowed("The URL must start with https://.")
    if "@" in parts.netloc:
        raise NotAllowed("The URL must hold no user name or password. Check the signature instead.")
    endpoint = read_endpoint(parts.netloc, _PORTS[parts.scheme])
    if parts.scheme != "https" and endpoint not in allowed:
        raise NotAllowed(
            "The URL must start with https://, unless the operator lists its host and port in "
            "RUMMY_WEBHOOK_ALLOW."
        )
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Target(parts.scheme == "https", *endpoint, path, endpoint in allowed)


def read_endpoint(text: str, default_port: int = 0) -> Endpoint:
    """Read `host:port`. Odd spellings of addresses, such as 0x7f.1, are refused."""
    if not (found := _AUTHORITY.fullmatch(text.lower())):
        raise NotAllowed("The URL's host is not a name or an address.")
    bracketed, host, port = found[1], found[2], int(found[3] or default_port)
    if not 0 < port < 2**16:
        raise NotAllowed("The URL's port must be from 1 to 65535.")
    name = _NAME.fullmatch(host or "")
    if name and not _NUMBER.fullmatch(name[1]):
        return host, port
    try:
        return str(IPv6Address(bracketed) if bracketed else IPv4Address(host)), port
    except ValueError:
        raise NotAllowed("The URL's host is not a name, or an address in its usual form.") from None


def addresses_of(target: Target, resolve: Resolver) -> list[str]:
    """The addresses to connect to. One that is not public rules the whole host out."""
    try:
        found = [ip_address(target.host)]
    except ValueError:
        try:
            answers = resolve(target.host, target.port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            answers = []
        found = [ip_address(each[4][0]) for each in answers]
    if not (found and (target.is_exempt or all(map(is_public, found)))):
        # One message for both, or an app could learn which names the server's network has.
        raise NotAllowed("The URL's host must resolve, and to public addresses only.")
    return [str(each) for each in dict.fromkeys(found)]


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """An IPv6 address that stands for an IPv4 address is judged as that address."""
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if inner := address.ipv4_mapped or address.sixtofour:
            return is_public(inner)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not any(address in each for each in _NOT_PUBLIC)
