"""The checkpoints and receipts that the user gives. Only those that a trusted key signed count."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from rummy_cli import files
from rummy_cli.mirror.exports import GameFile, file_of
from rummy_cli.mirror.messages import Unfinished
from rummy_proof.chain.endorsements import Endorsement
from rummy_proof.chain.receipts import Receipt, endorsements_in
from rummy_proof.log.checkpoints import Note

_LARGEST_CHECKPOINT: Final = 2**18


class Held(NamedTuple):
    """What the user holds of one game."""

    receipts: list[Receipt]
    exports: list[GameFile]
    """Those of a game that has ended. They show that even if the server denies the game."""


def load_checkpoint(path: Path) -> str:
    """The signed note in a file, without what an editor or a shell may have done to its text."""
    try:
        with path.open("rb") as file:
            saved = file.read(_LARGEST_CHECKPOINT + 1)
        if len(saved) > _LARGEST_CHECKPOINT:
            raise ValueError("it is longer than any checkpoint")
        lines = saved.decode(json.detect_encoding(saved)).strip().splitlines()
        Note.read(note := "".join(f"{line.strip()}\n" for line in lines))
    except OSError as error:
        raise files.UnreadableFile(path, error.strerror) from None
    except UnicodeError:
        raise files.UnreadableFile(path, "it is not Unicode text; save it as UTF-8") from None
    except ValueError as error:
        raise files.UnreadableFile(path, f"{error}. GET /v1/log/checkpoint gives one") from None
    return note


def load_held(paths: Sequence[Path]) -> dict[str, Held]:
    held: dict[str, Held] = defaultdict(lambda: Held([], []))
    for path in paths:
        for receipt, text in files.receipts_in(path):
            held[receipt.game].receipts.append(receipt)
            with suppress(Unfinished):
                if b'"format"' in text and (file := file_of(receipt.game, text)).ended_at:
                    held[receipt.game].exports.append(file)
    return dict(held)


def endorsements_of(held: Mapping[str, Held]) -> list[Endorsement]:
    return endorsements_in(receipt for each in held.values() for receipt in each.receipts)
