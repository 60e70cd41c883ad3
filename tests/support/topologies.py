"""Real Redis deployments on loopback: one server, Sentinel, and a cluster."""

import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

from redis import Redis, RedisError

from rummy_service.launch.private_redis import find_server
from tests.support.servers import ARCHIVES, eventually, free_port

DEPLOYED = (Path(__file__).parents[2] / "deploy" / "redis.conf").read_text()


class Node:
    """A Redis with the deployed configuration, which can be killed and started again."""

    def __init__(self, folder, *lines, sentinel=False):
        self.port = free_port()
        self.folder = folder / f"redis-{self.port}"
        self.folder.mkdir()
        own = [f"port {self.port}", "bind 127.0.0.1", "logfile log", "repl-diskless-sync-delay 0"]
        base = "" if sentinel else DEPLOYED
        (self.folder / "redis.conf").write_text("\n".join([base, *own, *lines, ""]))
        self.command = [find_server(), "./redis.conf", *["--sentinel"] * sentinel]
        self.url = f"redis://127.0.0.1:{self.port}"
        ARCHIVES[self.url] = f"sqlite:///{self.folder}/archive.sqlite"
        self.client = Redis.from_url(self.url, socket_timeout=2)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self.process = subprocess.Popen(self.command, cwd=self.folder)
        eventually(lambda: self.ask("PING"))
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ask(self, *command):
        with suppress(RedisError):
            return self.client.execute_command(*command)
        return None

    def has_replicas(self, count):
        lines = (self.ask("INFO", "replication") or {}).values()
        return sum(isinstance(each, dict) and each["state"] == "online" for each in lines) >= count


class Sentinels(ExitStack):
    """A primary, two replicas and three sentinels."""

    def __init__(self, folder):
        super().__init__()
        self.primary = self.enter_context(Node(folder))
        follow = f"replicaof 127.0.0.1 {self.primary.port}"
        self.replicas = [self.enter_context(Node(folder, follow)) for _ in range(2)]
        eventually(lambda: self.primary.has_replicas(2))
        watch = (
            f"sentinel monitor rummy 127.0.0.1 {self.primary.port} 2",
            "sentinel down-after-milliseconds rummy 1000",
            "sentinel failover-timeout rummy 3000",
        )
        self.sentinels = [self.enter_context(Node(folder, *watch, sentinel=True)) for _ in range(3)]
        for each in self.sentinels:
            eventually(lambda each=each: each.client.info("sentinel")["master0"]["sentinels"] == 3)
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in self.sentinels)
        self.environ = {
            "REDIS_URL": f"redis+sentinel://{hosts}/rummy",
            "DATABASE_URL": f"sqlite:///{folder}/archive.sqlite",
        }


class Cluster(ExitStack):
    """Three shards with a replica each, and a Redis apart for RQ."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self.nodes = folder, []
        for _ in range(6):
            self._add_node()
        self.primaries, first = self.nodes[:3], self.nodes[0]
        for number, node in enumerate(self.primaries):
            slots = (16384 * number // 3, 16384 * (number + 1) // 3 - 1)
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
        self._join(self.primaries, self.nodes[3:])
        queue = self.enter_context(Node(folder, "appendonly no"))
        url = f"redis+cluster://127.0.0.1:{first.port}"
        self.environ = {
            "REDIS_URL": url,
            "RUMMY_QUEUE_URL": queue.url,
            "DATABASE_URL": f"sqlite:///{folder}/archive.sqlite",
        }

    def add_shard(self):
        """Returns its primary, which has no slot."""
        primary, replica = self._add_node(), self._add_node()
        self.primaries.append(primary)
        self._join([primary], [replica])
        return primary

    def _add_node(self):
        on = ("cluster-enabled yes", "cluster-node-timeout 1500", f"cluster-port {free_port()}")
        self.nodes.append(self.enter_context(Node(self._folder, *on)))
        return self.nodes[-1]

    def _join(self, primaries, replicas):
        first = self.nodes[0]
        bus = first.client.config_get("cluster-port")["cluster-port"]
        for node in {*primaries, *replicas} - {first}:
            node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", first.port, bus)
        for primary, replica in zip(primaries, replicas, strict=True):
            name = primary.ask("CLUSTER", "MYID")
            eventually(lambda replica=replica, name=name: replica.ask("CLUSTER", "REPLICATE", name))
        eventually(lambda: all(each.has_replicas(1) for each in primaries))
        eventually(lambda: all(map(self._sees_everyone, self.nodes)))

    def _sees_everyone(self, node):
        is_up = b"cluster_state:ok" in node.ask("CLUSTER", "INFO")
        return is_up and node.ask("CLUSTER", "NODES").count(b"slave") == len(self.primaries)


class SlotMove:
    """The steps in which `redis-cli --cluster reshard` moves the slot of `key`."""

    def __init__(self, cluster, key, target):
        self.slot, self.target = target.ask("CLUSTER", "KEYSLOT", key), target
        ranges = target.ask("CLUSTER", "SLOTS")
        port = next(owner[1] for low, high, owner, *_ in ranges if low <= self.slot <= high)
        self.source = next(each for each in cluster.primaries if each.port == port)

    def begin(self):
        self._set(self.target, "IMPORTING", self.source)
        self._set(self.source, "MIGRATING", self.target)

    def move_keys(self, *names):
        names = names or self.source.ask("CLUSTER", "GETKEYSINSLOT", self.slot, 1000)
        self.source.client.migrate("127.0.0.1", self.target.port, names, 0, 1000)

    def finish(self):
        if self.source.ask("CLUSTER", "COUNTKEYSINSLOT", self.slot):
            self.move_keys()
        for node in (self.target, self.source):
            self._set(node, "NODE", self.target)

    def _set(self, node, state, other):
        name = other.ask("CLUSTER", "MYID")
        node.client.execute_command("CLUSTER", "SETSLOT", self.slot, state, name)
