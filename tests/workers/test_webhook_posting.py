"""One POST, to receivers on loopback that are honest, slow or hostile."""

import socket
import ssl
import subprocess
from itertools import chain, repeat

import pytest

from rummy_workers.webhooks import posting
from rummy_workers.webhooks.guard import Target
from tests.support.webhooks import Receiver

pytestmark = pytest.mark.slow

OK = b"HTTP/1.1 200 OK\r\n"


def post(port, host="club.example", *, is_tls=False, addresses=("127.0.0.1",)):
    target = Target(is_tls, host, port, "/hook", True)
    return posting.post(target, addresses, {}, b"{}", posting.new_deadline())


@pytest.fixture(autouse=True)
def no_name_is_looked_up(monkeypatch):
    lookup = socket.getaddrinfo

    def only_loopback(host, *args, **options):
        assert host in ("127.0.0.1", "::1")
        return lookup(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def test_tls_names_the_host_and_checks_its_certificate_at_the_address_given(tmp_path, monkeypatch):
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
        " -subj /CN=club.example -addext subjectAltName=DNS:club.example"
    )
    subprocess.run(request.split(), cwd=tmp_path, check=True, capture_output=True)
    tls, names = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    tls.sni_callback = lambda _, name, __: names.append(name)
    monkeypatch.setattr(posting, "_tls", posting._tls.__wrapped__)
    with Receiver(tls) as receiver:
        port = receiver.server_port
        with pytest.raises(posting.NotAnswered, match="certificate is not trusted"):
            post(port, is_tls=True)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        with pytest.raises(posting.NotAnswered, match="mismatch"):
            post(port, "other.example", is_tls=True)
        assert receiver.got == [] and post(port, is_tls=True) == 200
    assert names == ["club.example", "other.example", "club.example"]
    assert receiver.got[0].headers["Host"] == f"club.example:{port}"


def test_the_next_address_is_tried_if_one_takes_no_connection(receiver, monkeypatch):
    connect = socket.create_connection

    def without_ipv6(address, seconds):
        if address[0] == "::1":
            raise ConnectionRefusedError(111, "Connection refused")
        return connect(address, seconds)

    monkeypatch.setattr(socket, "create_connection", without_ipv6)
    assert post(receiver.server_port, addresses=["::1", "127.0.0.1"]) == 200
    with pytest.raises(posting.NotAnswered, match="Connection refused"):
        post(receiver.server_port, addresses=["::1"])


@pytest.mark.parametrize(
    ("start", "rest", "message"),
    [
        (b"", [], "The connection failed: closed with no reply."),
        (b"<script>\x1b[2J\r\n", [], "The receiver's reply is not HTTP."),
        (b"HTTP/1.1 2000 OK\r\n\r\n", [], "The receiver's reply is not HTTP."),
        (OK, repeat(b"x" * 999), "The receiver's headers are over 32 KB."),
        (b"", repeat(b"HTTP/1.1 100 More\r\n\r\n"), "The receiver's headers are over 32 KB."),
    ],
)
def test_a_bad_reply_is_described_and_never_quoted(receiver, start, rest, message):
    receiver.answer = lambda _: chain([start], rest)
    with pytest.raises(posting.NotAnswered) as failure:
        post(receiver.server_port)
    assert str(failure.value) == message


def test_a_success_counts_whatever_its_body_does(receiver):
    for reply in (
        chain([OK + b"\r\n"], repeat(b"x" * 9999)),
        receiver.trickle(OK + b"Content-Length: 99999999999999999999999\r\n\r\n"),
        [OK + b"Transfer-Encoding: chunked\r\n\r\nnonsense\r\n"],
        [OK + b"Transfer-Encoding: chunked\r\n\r\n-99999999999999999999999\r\n"],
        [OK + b"Transfer-Encoding: chunked\r\n\r\n-1\r\n"],
        [b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + OK + b"\r\n"],
    ):
        receiver.answer = lambda _, reply=reply: reply
        assert post(receiver.server_port) == 200


def test_the_deadline_is_for_the_whole_exchange(receiver, monkeypatch):
    monkeypatch.setattr(posting, "DEADLINE_SECONDS", 0.2)
    for answer in (lambda _: receiver.hang(), lambda _: receiver.trickle(OK)):
        receiver.answer = answer
        with pytest.raises(posting.NotAnswered, match="did not answer within"):
            post(receiver.server_port)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(posting.NotAnswered, match="did not answer within"),
    ):
        post(silent.getsockname()[1], is_tls=True)
