"""The declarations of a tournament's events are written by hand, so must be held to the source."""

import json
import subprocess

import pytest
from msgspec import inspect

from rummy_tournament.events import EVENT_TYPES
from tests.support.node import ROOT, tool

PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}
# `Filled` makes an optional field that only one side has count as a difference.
PRELUDE = """
type Filled<T> = T extends object ? { [K in keyof T]-?: Filled<T[K]> } : T;
type Both<A, B> = [A, B] extends [B, A] ? true : false;
type Same<A, B> = Both<A, B> & Both<Filled<A>, Filled<B>>;
type DataOf<Type> = Extract<TournamentEvent, { type: Type }>["data"];
"""


def typescript(kind):
    match kind:
        case inspect.Metadata():
            return typescript(kind.type)
        case inspect.StructType():
            fields = (
                f"{x.encode_name}{'' if x.required else '?'}: {typescript(x.type)}"
                for x in kind.fields
            )
            return "{" + "; ".join(fields) + "}"
        case inspect.VarTupleType():
            return f"({typescript(kind.item_type)})[]"
        case inspect.DictType():
            return f"Record<string, {typescript(kind.value_type)}>"
        case inspect.UnionType():
            return " | ".join(map(typescript, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
    return PLAIN[type(kind)]


@pytest.mark.slow
def test_each_event_is_declared_with_the_fields_that_it_is_stored_with(tmp_path):
    claims = [
        f'true satisfies Same<DataOf<"{each.type}">, {typescript(inspect.type_info(each))}>;'
        for each in EVENT_TYPES
    ]
    source = json.dumps(str(ROOT / "client/js/declarations/index.js"))
    lines = [f"import type {{ TournamentEvent }} from {source};", PRELUDE, *claims]
    (tmp_path / "claims.mts").write_text("\n".join(lines))
    options = ["--strict", "--noEmit", "--pretty", "--module", "nodenext", "--lib", "es2022"]
    done = subprocess.run(
        [tool("tsc"), *options, "claims.mts"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stdout
