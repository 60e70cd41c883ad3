"""Keeps each dispute that lacks a report on the workers' schedule, also after a restore."""

from redis import Redis

from rummy_events.audits.disputes import DisputeAggregate, RecordedDispute
from rummy_events.store.projection import Projection
from rummy_events.store.redis.schedule import Schedule
from rummy_proof import times


class WaitingDisputes(Projection[RecordedDispute]):
    follows, kept_in = DisputeAggregate.name, "redis"

    def __init__(self, redis: Redis) -> None:
        self.schedule = Schedule(redis, "disputes")

    def is_changed_by(self, before: RecordedDispute, after: RecordedDispute) -> bool:
        """The worker that writes the report takes the dispute off the schedule."""
        return False

    def update(self, head: RecordedDispute) -> None:
        if head.state.result is None:
            self.schedule.expect(head.id, 0, times.now())
