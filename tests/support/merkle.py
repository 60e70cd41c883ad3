"""The recursive definitions of RFC 6962, section 2.1. They share no code with the product."""

from hashlib import sha256


def _split(count):
    half = 1
    while 2 * half < count:
        half *= 2
    return half


def root_by_the_rfc(entries):
    if len(entries) <= 1:
        return sha256(b"".join(b"\0" + each for each in entries)).digest()
    half = _split(len(entries))
    left, right = root_by_the_rfc(entries[:half]), root_by_the_rfc(entries[half:])
    return sha256(b"\1" + left + right).digest()


def path_by_the_rfc(index, entries):
    if len(entries) == 1:
        return []
    half = _split(len(entries))
    left, right = entries[:half], entries[half:]
    if index < half:
        return [*path_by_the_rfc(index, left), root_by_the_rfc(right)]
    return [*path_by_the_rfc(index - half, right), root_by_the_rfc(left)]


def tile_by_the_spec(entries, level, number, width):
    span = 256**level
    starts = ((number * 256 + place) * span for place in range(width))
    return [root_by_the_rfc(entries[start : start + span]) for start in starts]
