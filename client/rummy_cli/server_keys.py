"""Which of the server's keys `rummy verify` trusts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from rummy_cli import files
from rummy_cli.splitting import objects_in
from rummy_proof.chain.endorsements import Endorsement, KeyListing, trust_paths
from rummy_proof.chain.export import Unreadable
from rummy_proof.chain.receipts import Receipt, endorsements_in


def trusted(
    given: Iterable[str],
    withdrawn: Iterable[str],
    receipts: Iterable[Receipt],
    listing_files: Iterable[Path],
) -> dict[str, tuple[Endorsement, ...]]:
    """Each trusted key, with the endorsements that lead to it.

    Only the reader's own files count. An export may come from anybody, such as a key's thief.
    """
    listings = [each for path in listing_files for each in _load(path)]
    endorsements = [
        *endorsements_in(receipts),
        *(x for each in listings for x in each.endorsements),
    ]
    stolen = {*withdrawn, *(key for each in listings for key in each.withdrawn)}
    return trust_paths(given, endorsements, stolen)


def of_mirrors(paths: Iterable[Path]) -> list[Path]:
    """The files in which the mirrors among `paths` keep endorsements and withdrawn keys."""
    kept = (path / files.MIRROR_KEYS for path in paths if files.is_mirror(path))
    return [file for file in kept if file.exists()]


def notes(given: Iterable[str], paths: Mapping[str, Sequence[Endorsement]]) -> Iterator[str]:
    for key in dict.fromkeys(given):
        if key not in paths:
            yield f"WITHDRAWN: key {key} was stolen, so nothing that it signed or endorsed counts."
    if endorsed := [key[:16] for key, path in paths.items() if path]:
        yield (
            f"ENDORSED: also trusted, through a key that you gave: {', '.join(endorsed)}. If the "
            "server's /v1/keys has any `withdrawn` key, pass that with --withdrawn."
        )


def _load(path: Path) -> list[KeyListing]:
    try:
        return [msgspec.convert(files.parsed(text), KeyListing) for _, text in objects_in(path)]
    except Unreadable as error:
        raise files.UnreadableFile(path, error) from None
    except msgspec.ValidationError as error:
        raise files.UnreadableFile(path, f"it is not a reply of GET /v1/keys: {error}") from None
