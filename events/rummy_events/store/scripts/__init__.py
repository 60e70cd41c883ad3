"""Every Lua script. Each is a file here, which says what it takes and returns."""

from functools import cache
from importlib.resources import files

from redis import Redis
from redis.commands.core import Script


@cache
def source(*names: str) -> str:
    """Several names make one script, of which the earlier files define functions."""
    return "\n".join(files(__package__).joinpath(f"{name}.lua").read_text() for name in names)


def load(redis: Redis, *names: str) -> Script:
    return redis.register_script(source(*names))
