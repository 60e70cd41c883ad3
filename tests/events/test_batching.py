"""`BatchingRedis` sends concurrent commands together, and gives each caller its own answer."""

import subprocess
import sys

SCRIPT = """
from gevent import monkey; monkey.patch_all()
import gevent, sys
from redis import ResponseError
from rummy_events.store.redis.batching import BatchingRedis
from rummy_events.store.redis.connection import connect

redis = connect(sys.argv[1], BatchingRedis)
redis.set("text", "no number")

def add(number):
    try:
        return redis.incrby("text" if number == 50 else f"key {number}", number)
    except ResponseError:
        return "refused"

reads = redis.info("stats")["total_reads_processed"]
answers = [each.get() for each in [gevent.spawn(add, number) for number in range(100)]]
assert answers == [*range(50), "refused", *range(51, 100)], answers
assert redis.info("stats")["total_reads_processed"] - reads < 10
"""


def test_a_hundred_commands_share_a_round_trip_and_one_error_fails_only_its_caller(quiet_url):
    # gevent patches a whole process, so this runs in one of its own.
    subprocess.run([sys.executable, "-c", SCRIPT, quiet_url], check=True)
