"""Reading a stored report, which an earlier release may have written."""

from copy import deepcopy
from typing import Any, Final, TypeVar

import msgspec

_R = TypeVar("_R")

_WITHDRAWN: Final = (
    "Not proved either way. The cards follow from the secret in the record, but no seat sealed its "
    "entropy, so that the secret was not picked to suit is the operator's word."
)


def read_result(text: bytes | str, kind: type[_R]) -> _R:
    """Decode a job's result. If it holds an older release's `report`, correct that first."""
    result = msgspec.json.decode(text)
    if (report := result.get("report")) and _withdraw_false_claims(report):
        text = msgspec.json.encode(result)
    return msgspec.json.decode(text, type=kind)


def _withdraw_false_claims(report: dict[str, Any]) -> bool:
    """Withdraw what older releases claimed without proof. Returns whether the report changed."""
    before = deepcopy(report)
    answers = {answer["topic"]: answer for answer in report["answers"]}
    # Release 0.1.0 called a deal fair on evidence that does not prove it.
    if "fair_for" not in report:
        report |= {"fair_for": [], "unchecked_bots": []}
        if (deal := answers["deal"])["ok"]:
            deal.update(ok=None, answer=deal["answer"] if report["stacked"] else _WITHDRAWN)
    # Release 0.2.0 called moves proved that rested on the clock, or on who stopped the game.
    for answer in filter(None, map(answers.get, ("moves", "movers"))):
        if answer["ok"] and "the operator's word" in answer["answer"]:
            answer["ok"] = None
    if report["verdict"] == "sound" and report["unchecked_bots"]:
        report["verdict"] = "incomplete"
    return report != before
