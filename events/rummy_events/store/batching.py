"""Sending the Redis commands of concurrent requests together.

A round trip costs far more than a command, and Redis syncs its disk once for a whole batch.
Nothing waits for a batch to fill: a lone command goes at once.
"""

from copy import copy
from typing import Any, NamedTuple

import gevent
from gevent.event import AsyncResult
from redis import Redis


class _Call(NamedTuple):
    args: tuple[Any, ...]
    options: dict[str, Any]
    answer: "AsyncResult[Any]"


class BatchingRedis(Redis):
    """Only for a process that gevent has patched, and only for commands that do not block."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._waiting: list[_Call] = []
        self._is_sending = False

    def execute_command(self, *args: Any, **options: Any) -> Any:
        call = _Call(args, options, AsyncResult())
        self._waiting.append(call)
        if not self._is_sending:
            self._is_sending = True
            gevent.spawn_raw(self._send)
        answer = call.answer.get()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _send(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                together = self.pipeline(transaction=False)
                for call in batch:
                    together.execute_command(*call.args, **call.options)  # type: ignore[no-untyped-call]
                answers = together.execute(raise_on_error=False)
            except Exception as error:
                # Those behind a failed batch would only wait to fail in the same way.
                batch, self._waiting = batch + self._waiting, []
                answers = [copy(error) for _ in batch]
            for call, answer in zip(batch, answers, strict=True):
                call.answer.set(answer)
            # Let the requests just answered add their next commands.
            gevent.sleep(0)
        self._is_sending = False
