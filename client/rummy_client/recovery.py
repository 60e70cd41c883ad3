"""Recovery codes. The server sees neither a code nor the key that it unlocks."""

import hmac
import secrets
import unicodedata
from typing import Final, NamedTuple

from rummy_client.api import Api, shaped
from rummy_client.errors import BadCode, BadReply, Refused
from rummy_client.player import Hex32, WithToken
from rummy_proof.chain.ed25519 import PrivateKey

_SYMBOLS: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH: Final = 26
_LOOKALIKES: Final = str.maketrans("OIL", "011")


class _Found(WithToken):
    box: Hex32
    key: Hex32


class Recovered(NamedTuple):
    player: str
    token: str
    private_key: str


def replace_code(api: Api, private_key: str) -> str:
    """Make a code for this key, in place of any earlier code. Returns it in groups."""
    code = "".join(secrets.choice(_SYMBOLS) for _ in range(_LENGTH))
    api.call("PUT", "/v1/players/me/recovery", what_to_store(code, private_key))
    return "-".join((code[:5], code[5:10], code[10:15], code[15:20], code[20:]))


def what_to_store(code: str, private_key: str) -> dict[str, str]:
    key = PrivateKey(private_key).public_key
    return {"lookup": _lookup(code), "box": _masked(code, private_key), "key": key}


def redeem(api: Api, typed: str, label: str | None) -> Recovered:
    """Exchange a code for a new token and the player's key."""
    code = read_code(typed)
    body = {"lookup": _lookup(code)} | ({"label": label} if label else {})
    try:
        # Somebody is waiting at the keyboard, so tell them of a limit and do not sit it out.
        reply = api.with_token(None).call("POST", "/v1/recoveries", body, waits_out_limits=False)
    except Refused as refused:
        if refused.code != "not_found":
            raise
        raise BadCode(
            f"{api.server} does not know this recovery code. Look for a typing mistake. "
            "Only a player's newest code works."
        ) from None
    found = shaped(reply, _Found)
    private_key = _masked(code, found.box)
    if PrivateKey(private_key).public_key != found.key:
        raise BadReply("What the server holds for this recovery code does not match its key.")
    return Recovered(found.id, found.token, private_key)


def read_code(typed: str) -> str:
    """The 26 symbols of a code as a person typed or pasted it."""
    letters = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    code = "".join(each for each in letters if not _is_separator(each))
    if stray := next((each for each in code if each not in _SYMBOLS), None):
        raise BadCode(f"A recovery code never has {stray!r} in it. Look for a typing mistake.")
    if len(code) != _LENGTH:
        raise BadCode(f"A recovery code has {_LENGTH} letters and digits. This has {len(code)}.")
    return code


def _is_separator(character: str) -> bool:
    """Spaces, any kind of dash, and the invisible marks that editors add."""
    return character.isspace() or unicodedata.category(character) in ("Pd", "Cf")


def _lookup(code: str) -> str:
    return _derived(code, "lookup").hex()


def _masked(code: str, value: str) -> str:
    """Turns a private key into its box, and a box into its private key."""
    pairs = zip(bytes.fromhex(value), _derived(code, "key"), strict=True)
    return bytes(a ^ b for a, b in pairs).hex()


def _derived(code: str, purpose: str) -> bytes:
    return hmac.digest(code.encode(), f"rummy-recovery/1:{purpose}".encode(), "sha256")
