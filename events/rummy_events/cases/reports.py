"""Reading a stored report, which an earlier release may have written."""

from typing import Any, Final, TypeVar

import msgspec

_R = TypeVar("_R")

_WITHDRAWN: Final = (
    "Not proved either way. The cards follow from the secret in the record, but no seat sealed its "
    "entropy, so that the secret was not picked to suit is the operator's word."
)


def read_result(text: bytes | str, kind: type[_R]) -> _R:
    """A job's result, which may hold a `report`."""
    result = msgspec.json.decode(text)
    if (report := result.get("report")) and "fair_for" not in report:
        _upgrade(report)
        text = msgspec.json.encode(result)
    return msgspec.json.decode(text, type=kind)


def _upgrade(report: dict[str, Any]) -> None:
    """Release 0.1.0 called a deal fair on evidence that does not prove it."""
    report |= {"fair_for": [], "unchecked_bots": []}
    for answer in report["answers"]:
        if answer["topic"] == "deal" and answer["ok"]:
            answer.update(ok=None, answer=answer["answer"] if report["stacked"] else _WITHDRAWN)
