"""Every Lua script. Each is a file here, which says what it takes and returns."""

from collections.abc import Sequence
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


class Script:
    """A lighter `Script` than redis-py's, whose four layers of calls took 3% of a move's CPU."""

    def __init__(self, redis: Redis, text: str) -> None:
        self._redis, self._text, self._name = redis, text, sha1(text.encode()).hexdigest()

    def __call__(self, keys: Sequence[str] = (), args: Sequence[object] = ()) -> Any:
        call: Any = self._redis.execute_command
        try:
            return call("EVALSHA", self._name, len(keys), *keys, *args)
        except NoScriptError:
            return call("EVAL", self._text, len(keys), *keys, *args)


def load(redis: Redis, *names: str) -> Script:
    return Script(redis, source(*names))
