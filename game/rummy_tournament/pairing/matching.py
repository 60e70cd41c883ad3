"""The perfect matching of least cost in a graph, by Edmonds' blossom algorithm.

A library would not do. Many matchings can cost the same, and a tournament must be paired the same
way in every later version. Besides, this one starts from the pairs that cost nothing, and so does
little work when most do.

It is the primal-dual method, with one alternating tree at a time. While a tree grows, the duals of
its outer nodes rise with `now` and those of its inner nodes fall. A heap holds the moments at
which an edge becomes tight or an inner blossom's dual reaches zero. Costs are doubled, so that all
of those moments are whole numbers.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from heapq import heappop, heappush
from math import inf
from typing import Final, TypeAlias

_Edge: TypeAlias = tuple[int, int]

_NOBODY: Final = -1
_OUTER: Final = 1
_INNER: Final = -1
_UNLABELLED: Final = 0


def cheapest_matching(
    count: int, candidates: Callable[[int], Iterable[int]], cost: Callable[[int, int], int]
) -> list[int]:
    """The mate of each vertex from 0 to `count` - 1.

    Edges must be the same from both ends, cost 0 or more, and allow a perfect matching. It is
    quickest if `candidates` begins with the likeliest mates.
    """
    mates = [_NOBODY] * count
    for one in reversed(range(count)):
        if mates[one] == _NOBODY:
            for other in candidates(one):
                if mates[other] == _NOBODY and not cost(one, other):
                    mates[one], mates[other] = other, one
                    break
    search = _Search(mates, cache(lambda one: {x: 2 * cost(one, x) for x in candidates(one)}))
    for root in range(count):
        if mates[root] == _NOBODY:
            search.match(root)
    return mates


@dataclass(eq=False, slots=True)
class _Node:
    """A vertex, or a blossom: an odd cycle of nodes, of which the first holds the base."""

    base: int
    """The one vertex that is not matched inside the node."""
    vertices: frozenset[int]
    children: list["_Node"] = field(default_factory=list)
    links: list[_Edge] = field(default_factory=list)
    """The edge from each child to the next. Those at odd indexes are matched."""
    label: int = _UNLABELLED
    offset: int = 0
    """The node's own dual is `offset + label * now`."""
    via: _Edge | None = None
    """The edge from its parent in the tree."""

    def index_of(self, vertex: int) -> int:
        return next(n for n, child in enumerate(self.children) if vertex in child.vertices)

    def move_base(self, base: int) -> list[tuple["_Node", int, "_Node", int]]:
        """Returns the edges inside that must now be matched, with the node at each end."""
        node, pairs = self, []
        while node.base != base:
            index, node.base = node.index_of(base), base
            children = node.children = node.children[index:] + node.children[:index]
            links = node.links = node.links[index:] + node.links[:index]
            for n in range(1, len(children), 2):
                pairs.append((children[n], links[n][0], children[n + 1], links[n][1]))
            node = children[0]
        return pairs


class _Search:
    def __init__(self, mates: list[int], edges: Callable[[int], dict[int, int]]) -> None:
        self._mates, self._edges = mates, edges
        self._tops = [_Node(vertex, frozenset([vertex])) for vertex in range(len(mates))]
        # The duals of all the nodes that hold a vertex add up to its `offset + label * now`.
        self._labels = [_UNLABELLED] * len(mates)
        self._offsets = [0] * len(mates)
        self._now = 0
        # The soonest that the tree is known to reach an unmatched vertex. Nothing later matters.
        self._ends_by = inf
        self._heap: list[tuple[int, int, int]] = []
        self._to_scan: deque[int] = deque()

    def match(self, root: int) -> None:
        """Grow a tree from an unmatched vertex until it reaches another, and match them both."""
        tops = self._tops
        self._attach(tops[root], _OUTER, None)
        while True:
            one, other = self._next_event()
            node = tops[other]
            if one == _NOBODY:
                self._expand(node)
            elif node.label == _OUTER:
                self._shrink(one, other)
            elif (mate := self._mates[node.base]) != _NOBODY:
                self._attach(node, _INNER, (one, other))
                self._attach(tops[mate], _OUTER, (node.base, mate))
            else:
                break
        self._augment(one, other)
        for node in tops:
            if node.label:
                self._relabel(node, _UNLABELLED)
        self._ends_by = inf
        self._heap.clear()
        self._to_scan.clear()

    def _next_event(self) -> _Edge:
        """A tight edge from an outer vertex, or `_NOBODY` and a vertex of a blossom to expand."""
        heap, tops = self._heap, self._tops
        while True:
            while self._to_scan and not (heap and heap[0][0] == self._now):
                self._scan(self._to_scan.popleft())
            self._now, one, other = heappop(heap)
            node = tops[other]
            # An event is out of date if labels have changed since it was foreseen.
            if one == _NOBODY:
                if node.children and node.label == _INNER and node.offset == self._now:
                    return one, other
            elif node is not tops[one] and node.label != _INNER:
                duals = self._offsets[one] + self._offsets[other] + (1 + node.label) * self._now
                if duals == self._edges(one)[other]:
                    return one, other

    def _scan(self, one: int) -> None:
        """Foresee when each of a vertex's edges becomes tight."""
        tops, labels, offsets = self._tops, self._labels, self._offsets
        top, label, offset = tops[one], labels[one], offsets[one]
        for other, cost in self._edges(one).items():
            if (speed := label + labels[other]) > 0 and tops[other] is not top:
                when = (cost - offset - offsets[other]) // speed
                if when <= self._ends_by:
                    event = (when, one, other) if label == _OUTER else (when, other, one)
                    heappush(self._heap, event)
                    if self._mates[other] == _NOBODY and not labels[other]:
                        self._ends_by = when

    def _relabel(self, node: _Node, label: int) -> None:
        node.offset += (node.label - label) * self._now
        node.label = label
        for vertex in node.vertices:
            self._offsets[vertex] += (self._labels[vertex] - label) * self._now
            self._labels[vertex] = label

    def _attach(self, node: _Node, label: int, via: _Edge | None) -> None:
        self._relabel(node, label)
        node.via = via
        if label != _INNER:
            self._to_scan.extend(sorted(node.vertices))
        elif node.children:
            heappush(self._heap, (node.offset, _NOBODY, node.base))

    def _path_up(self, vertex: int) -> list[_Node]:
        path = [self._tops[vertex]]
        while via := path[-1].via:
            path.append(self._tops[via[0]])
        return path

    def _shrink(self, one: int, other: int) -> None:
        """Make a blossom of the cycle that an edge between two outer nodes closes."""
        down, up = self._path_up(one), self._path_up(other)
        while down and up and down[-1] is up[-1]:
            stem, _ = down.pop(), up.pop()
        down.reverse()
        children = [stem, *down, *up]
        links = [x.via for x in down if x.via] + [(one, other)]
        links += [(x.via[1], x.via[0]) for x in up if x.via]
        for child in children:
            if child.label == _INNER:
                self._relabel(child, _OUTER)
                self._to_scan.extend(sorted(child.vertices))
            # Inside a blossom, a node's own dual stays as it is.
            child.offset, child.label = child.offset + self._now, _UNLABELLED
        vertices = frozenset[int]().union(*(child.vertices for child in children))
        self._put_on_top(_Node(stem.base, vertices, children, links, _OUTER, -self._now, stem.via))

    def _expand(self, blossom: _Node) -> None:
        """Open an inner blossom. The even path from its entrance to its base stays in the tree."""
        assert blossom.via
        children, links = blossom.children, blossom.links
        if (entrance := blossom.index_of(blossom.via[1])) % 2:
            children = [children[0], *reversed(children[1:])]
            links = [(end, start) for start, end in reversed(links)]
            entrance = len(children) - entrance
        for index, child in enumerate(children):
            self._put_on_top(child)
            if index > entrance:
                self._attach(child, _UNLABELLED, None)
            else:
                via = blossom.via if index == entrance else (links[index][1], links[index][0])
                self._attach(child, _OUTER if index % 2 else _INNER, via)

    def _put_on_top(self, node: _Node) -> None:
        for vertex in node.vertices:
            self._tops[vertex] = node

    def _augment(self, one: int, other: int) -> None:
        """Flip the path to the root, and rematch each blossom on it around its new base."""
        edges = [(one, other), *(x.via for x in self._path_up(one)[1::2] if x.via)]
        pairs = [(self._tops[start], start, self._tops[end], end) for start, end in edges]
        while pairs:
            first, start, second, end = pairs.pop()
            self._mates[start], self._mates[end] = end, start
            pairs += first.move_base(start) + second.move_base(end)
