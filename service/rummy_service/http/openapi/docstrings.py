"""Descriptions, from the docstrings of classes and of their fields."""

import ast
import inspect
from functools import cache
from itertools import pairwise
from types import ModuleType


def unwrapped(text: str | None) -> str:
    return " ".join((text or "").split())


def of_class(owner: type) -> str:
    """The class's own docstring, never an inherited one."""
    return unwrapped(vars(owner).get("__doc__"))


def of_field(owner: type, name: str) -> str:
    """The docstring under a field of `owner` or of a base class.

    It is parsed from the source, because Python does not keep it at run time.
    """
    for each in owner.__mro__:
        if each.__module__.startswith("rummy_") and (
            text := _in_module(inspect.getmodule(each)).get((each.__name__, name))
        ):
            return text
    return ""


@cache
def _in_module(module: ModuleType) -> dict[tuple[str, str], str]:
    found = {}
    for owner in ast.parse(inspect.getsource(module)).body:
        if isinstance(owner, ast.ClassDef):
            for pair in pairwise(owner.body):
                match pair:
                    case (
                        ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                        ast.Expr(ast.Constant(str(text))),
                    ):
                        found[owner.name, name] = unwrapped(text)
    return found
