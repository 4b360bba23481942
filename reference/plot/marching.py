"""Level sets of a function on the unit square, by marching squares."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product

from reference.plot.geometry import Point

Surface = Callable[[float, float], float]
Node = tuple[int, int]
Edge = tuple[Node, Node]
Heights = dict[Node, float]

CELLS = 48
REFINEMENTS = 2


def survey(f: Surface) -> Heights:
    """Evaluate f at every node of the grid."""
    nodes = product(range(CELLS + 1), repeat=2)
    return {(i, j): f(i / CELLS, j / CELLS) for i, j in nodes}


def march(
    f: Surface, heights: Heights, levels: list[float]
) -> Iterator[list[Point]]:
    """Yield the polylines on which f takes one of the sorted levels."""
    links: list[dict[Edge, list[Edge]]] = [defaultdict(list) for _ in levels]
    band = {node: bisect_right(levels, z) for node, z in heights.items()}
    for i, j in product(range(CELLS), repeat=2):
        corners = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)]
        bands = [band[corner] for corner in corners]
        for k in range(min(bands), max(bands)):
            for start, end in _segments(f, heights, corners, levels[k]):
                links[k][start].append(end)
                links[k][end].append(start)
    for level, neighbours in zip(levels, links):
        for chain in _chains(neighbours):
            yield [_crossing(f, heights, edge, level) for edge in chain]


def _segments(
    f: Surface, heights: Heights, corners: list[Node], level: float
) -> Iterator[tuple[Edge, Edge]]:
    """Pair up the edges of one cell that the level crosses."""
    crossed = [
        (min(p, q), max(p, q))
        for p, q in zip(corners, corners[1:] + corners[:1])
        if (heights[p] < level) != (heights[q] < level)
    ]
    if len(crossed) == 4:
        # A saddle: the centre decides which two corners are connected.
        i, j = corners[0]
        centre = f((i + 0.5) / CELLS, (j + 0.5) / CELLS)
        if (centre < level) != (heights[i, j] < level):
            crossed = crossed[1:] + crossed[:1]
    return zip(crossed[::2], crossed[1::2])


def _chains(neighbours: dict[Edge, list[Edge]]) -> Iterator[list[Edge]]:
    """Join segments end to end: first the open lines, then the loops."""
    for start in sorted(neighbours, key=lambda edge: len(neighbours[edge])):
        chain = [start]
        while neighbours[chain[-1]]:
            following = neighbours[chain[-1]].pop()
            neighbours[following].remove(chain[-1])
            chain.append(following)
        if len(chain) > 1:
            yield chain


def _crossing(f: Surface, heights: Heights, edge: Edge, level: float) -> Point:
    """Find where on an edge f takes the level, by false position."""
    (i0, j0), (i1, j1) = edge

    def point(t: float) -> Point:
        return (i0 + t * (i1 - i0)) / CELLS, (j0 + t * (j1 - j0)) / CELLS

    a, miss_a = 0.0, heights[i0, j0] - level
    b, miss_b = 1.0, heights[i1, j1] - level
    t = miss_a / (miss_a - miss_b)
    for _ in range(REFINEMENTS):
        miss = f(*point(t)) - level
        if (miss < 0) == (miss_a < 0):
            a, miss_a = t, miss
        else:
            b, miss_b = t, miss
        t = a + (b - a) * miss_a / (miss_a - miss_b)
    return point(t)
