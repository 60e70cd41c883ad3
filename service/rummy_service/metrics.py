"""What an API process counts, for Prometheus."""

from functools import cache
from typing import Final

from prometheus_client import Counter, Histogram

CONFLICTS: Final = Counter("rummy_conflicts", "Appends that lost a race and were decided again.")
_COMMANDS: Final = Counter(
    "rummy_commands", "Commands from players: accepted, repeated, or a code.", ["type", "outcome"]
)
_LATENCY: Final = Histogram(
    "rummy_request_seconds",
    "Time to the start of a reply. Long polls count as routes of their own.",
    ["route", "status"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30),
)
commands: Final = cache(_COMMANDS.labels)
latency: Final = cache(_LATENCY.labels)
