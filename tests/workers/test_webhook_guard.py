"""The guard on addresses as values. Nothing here opens a connection or asks a name server."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import pytest

from rummy_service.settings import CannotStart, webhook_allow
from rummy_workers.webhooks.guard import NotAllowed, Target, addresses_of, is_public, read_url

PUBLIC = ["1.1.1.1", "100.128.0.1", "172.32.0.1", "223.255.255.254"]
NOT_PUBLIC = """
0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.100.100.200 127.0.0.1 127.255.255.254 168.63.129.16
169.254.169.254 172.16.0.1 172.31.255.255 192.0.0.192 192.0.2.1 192.88.99.1 192.168.0.1 198.18.0.1
198.51.100.1 203.0.113.1 224.0.0.1 239.255.255.255 240.0.0.1 255.255.255.255
"""
NOT_PUBLIC_V6 = """
:: ::1 ::1.1.1.1 ::ffff:0:1.1.1.1 64:ff9b:1::1.1.1.1 100::1 2001::1 2001:2::1 2001:20::1 2001:db8::1
3fff::1 5f00::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1 ff0e::1
"""


def resolving_to(*addresses):
    return lambda host, port, type: [(0, type, 0, "", (each, port)) for each in addresses]


def never_asked(*_, **__):
    pytest.fail("A name was looked up.")


@pytest.mark.parametrize("text", [*PUBLIC, *NOT_PUBLIC.split()])
def test_an_ipv4_address_is_judged_alike_in_its_mapped_nat64_and_6to4_forms(text):
    six_to_four = IPv6Address(b"\x20\x02" + IPv4Address(text).packed + bytes(9) + b"\x01")
    for form in (text, f"[::ffff:{text}]", f"[64:ff9b::{text}]", f"[{six_to_four}]"):
        target = read_url(f"https://{form}/", ())
        assert is_public(ip_address(target.host)) == (text in PUBLIC)
        if text in PUBLIC:
            assert addresses_of(target, never_asked) == [target.host]
        else:
            with pytest.raises(NotAllowed, match="public"):
                addresses_of(target, never_asked)


@pytest.mark.parametrize("text", [*NOT_PUBLIC_V6.split(), "10.0.0.1", "::ffff:127.0.0.1"])
def test_one_answer_that_is_not_public_rules_a_host_out(text):
    target, public = read_url("https://club.example", ()), ["1.1.1.1", "2606:4700::1111"]
    assert addresses_of(target, resolving_to(*public, *public)) == public
    for answers in ([text], [*public, text], [text, *public]):
        with pytest.raises(NotAllowed, match="public") as refusal:
            addresses_of(target, resolving_to(*answers))
        assert text not in str(refusal.value)


def test_a_host_that_does_not_resolve_is_refused():
    def fail(*_, **__):
        raise socket.gaierror

    with pytest.raises(NotAllowed, match="must resolve"):
        addresses_of(read_url("https://club.example", ()), fail)


@pytest.mark.parametrize(
    ("cause", "urls"),
    [
        ("https://", ["", "club.example", "http://club.example", "file:///etc", "//club.example"]),
        ("usual form", ["https://2130706433", "https://0x7f000001", "https://0177.0.0.1"]),
        ("usual form", ["https://127.1", "https://0x7F.0.0.1", "https://127.0.0.1.", "https://0"]),
        ("usual form", ["https://a..b", f"https://{'a' * 64}.example", "https://1.1.1.256"]),
        ("not a name", ["https://", "https:///a", "https://[::1", "https://[fe80::1%25eth0]"]),
        ("not a name", ["https://%31.1.1.1", "https://a\\b", "https://a:b", "https://[v1.a]"]),
        ("password", ["https://club.example@127.0.0.1", "https://a:b@club.example"]),
        ("ASCII", ["https://①②⑦.0.0.1", "https://bücher.example", "https://a/b c", "https://a/\0"]),
        ("ASCII", ["https://club.example/\r\nHost: other", "https://club.\texample"]),
        ("port", ["https://club.example:0", "https://club.example:65536"]),
        ("2000", ["https://club.example/" + "a" * 2000]),
    ],
)
def test_a_bad_url_is_refused_with_its_cause(cause, urls):
    for url in urls:
        with pytest.raises(NotAllowed, match=cause):
            read_url(url, ())


def test_a_url_is_read_as_people_write_it():
    target = read_url("HTTPS://Club.Example?a=b@c#top", ())
    assert target == Target(True, "club.example", 443, "/?a=b@c", is_exempt=False)
    assert target.authority == "club.example"
    assert read_url("https://[2606:4700:0::1111]:80", ()).authority == "[2606:4700::1111]:80"


def test_only_the_hosts_and_ports_that_are_listed_are_exempt():
    allowed = webhook_allow({"RUMMY_WEBHOOK_ALLOW": "Club:80, [0:0::1]:3000,127.0.0.1:3000,"})
    inside = resolving_to("10.0.0.1")
    for url in ("http://club/", "https://CLUB:80", "http://[::1]:3000", "http://127.0.0.1:3000"):
        assert addresses_of(read_url(url, allowed), inside)
    for url in ("https://club", "http://club:81", "https://a.club:80", "https://localhost:3000"):
        with pytest.raises(NotAllowed):
            addresses_of(read_url(url, allowed), inside)


@pytest.mark.parametrize("text", ["localhost", "http://localhost:80", "*", "::1:80", "a:80/hook"])
def test_a_list_that_cannot_be_read_stops_the_start(text):
    with pytest.raises(CannotStart, match="RUMMY_WEBHOOK_ALLOW must list each host:port"):
        webhook_allow({"RUMMY_WEBHOOK_ALLOW": text})
