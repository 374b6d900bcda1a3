"""Walks over a graph of numbered terms, which may have several roots and cycles."""

from collections.abc import Iterable, Iterator, Sequence

from ontosense.arrays import Ragged


def reachable(edges: Ragged, sources: Iterable[int]) -> set[int]:
    """The sources, and every term that the edges lead to from them."""
    seen = set(sources)
    waiting = list(seen)
    while waiting:
        fresh = set(edges[waiting.pop()].tolist()) - seen
        seen |= fresh
        waiting += fresh
    return seen


def components(parents: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Each cycle, and each term in none, after all of its parents (Tarjan 1972).

    >>> list(components([[1], [2], [1, 3], []]))
    [[3], [1, 2], [0]]
    """
    unseen, done = -1, len(parents)
    low = [unseen] * len(parents)
    pending: list[int] = []
    for start in range(len(parents)):
        if low[start] != unseen:
            continue
        for parent in parents[start]:
            if low[parent] != done:
                break
        else:  # The usual case, which needs no search.
            low[start] = done
            yield [start]
            continue
        low[start] = 0
        pending.append(start)
        path = [(start, 0, iter(parents[start]))]
        while path:
            term, place, remaining = path[-1]
            for parent in remaining:
                if low[parent] == unseen:
                    low[parent] = len(pending)
                    path.append((parent, len(pending), iter(parents[parent])))
                    pending.append(parent)
                    break
                low[term] = min(low[term], low[parent])
            else:
                path.pop()
                if low[term] < place:
                    child = path[-1][0]
                    low[child] = min(low[child], low[term])
                    continue
                members = pending[place:]
                del pending[place:]
                for member in members:
                    low[member] = done
                yield members


def first_roots(parents: Sequence[Sequence[int]]) -> list[int]:
    """For each term, the lowest-numbered of the roots above it. A cycle can be a root.

    >>> first_roots([[1, 4], [3], [3], [2], []])
    [2, 2, 2, 2, 4]
    """
    unknown = len(parents)
    roots = [unknown] * len(parents)
    for members in components(parents):
        root = unknown
        for term in members:
            for up in parents[term]:
                if roots[up] < root:
                    root = roots[up]
        root = min(members) if root == unknown else root
        for term in members:
            roots[term] = root
    return roots
