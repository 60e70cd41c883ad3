"""Making the server's text safe to print."""

from typing import Any


def plain(text: str) -> str:
    """Escape each character that could control a terminal or reorder a line."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def all_plain(value: Any) -> Any:
    """Apply `plain` to every string in a JSON value."""
    if isinstance(value, dict):
        return {plain(name): all_plain(member) for name, member in value.items()}
    if isinstance(value, list):
        return [all_plain(member) for member in value]
    return plain(value) if isinstance(value, str) else value
