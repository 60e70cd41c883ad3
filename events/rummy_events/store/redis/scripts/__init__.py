"""Every Lua script. Each is a file here, which says what it takes and returns."""

from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis import Redis
from redis.exceptions import NoScriptError


@cache
def source(*names: str) -> str:
    """Join these files into one script. The earlier files define functions for the last."""
    return "\n".join(files(__package__).joinpath(f"{name}.lua").read_text() for name in names)


def load(redis: Redis, *names: str) -> Callable[..., Any]:
    """A function of a script's keys and arguments, which runs it.

    redis-py's `Script` loads a missing script only on the nodes that own a slot. With it, a move
    fails while its game is on its way to a cluster's new node, as `test_resharding.py` shows.
    """
    text = source(*names)
    digest = sha1(text.encode()).hexdigest()

    def run(keys: Sequence[str] = (), args: Sequence[object] = ()) -> Any:
        call: Any = redis.execute_command
        try:
            return call("EVALSHA", digest, len(keys), *keys, *args)
        except NoScriptError:
            return call("EVAL", text, len(keys), *keys, *args)

    return run
