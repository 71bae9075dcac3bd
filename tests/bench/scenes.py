"""The scenes that speed is measured on, as the lines of 1920x1080 scene files.

To add one, write a function that yields its commands and list it in SUITES.
"""

import json
import math
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random

WIDTH, HEIGHT = 1920, 1080
OPAQUE, HALF = 255, 128
ROUND_PEN = "stroke-width=8 cap=round join=round"

Ring = list[tuple[float, float]]
Generator = Callable[[Random], Iterator[str]]


class MissingCorpus(Exception):
    """The scene is made from a data file that this machine lacks."""


def random_colour(rng: Random, alpha: int) -> str:
    return f"#{rng.getrandbits(24):06x}{alpha:02x}"


def random_place(rng: Random, size: float) -> tuple[float, float]:
    """The top left of a square that lies wholly on the screen."""
    return rng.uniform(0, WIDTH - 1 - size), rng.uniform(0, HEIGHT - 1 - size)


def polygon(rings: Iterable[Ring], fill: str, rule: str = "nonzero") -> str:
    points = " / ".join(" ".join(f"{x:.3f},{y:.3f}" for x, y in ring) for ring in rings)
    return f"polygon {points} fill={fill} rule={rule}"


def random_polygons(
    rng: Random, *, count: int, corners: int, size: int, alpha: int = OPAQUE, rule: str = "nonzero"
) -> Iterator[str]:
    for _ in range(count):
        left, top = random_place(rng, size)
        ring = [(left + rng.uniform(0, size), top + rng.uniform(0, size)) for _ in range(corners)]
        yield polygon([ring], random_colour(rng, alpha), rule)


def discs(rng: Random, *, alpha: int) -> Iterator[str]:
    """As 64-gons, so that every renderer fills the same edges."""
    radius = 200
    angles = [step * math.tau / 64 for step in range(64)]
    for _ in range(300):
        left, top = random_place(rng, 2 * radius)
        ring = [(left + radius * (1 + math.cos(angle)), top + radius * (1 + math.sin(angle))) for angle in angles]
        yield polygon([ring], random_colour(rng, alpha))


def rects(rng: Random) -> Iterator[str]:
    longest = 160
    for alpha in [OPAQUE, HALF] * 1500:
        left, top = random_place(rng, longest)
        width, height = rng.uniform(8, longest), rng.uniform(8, longest)
        yield f"rect {left:.3f} {top:.3f} {width:.3f} {height:.3f} fill={random_colour(rng, alpha)}"


def corpus_polygons(rng: Random, *, name: str) -> Iterator[str]:
    corpus = os.environ.get("SCANFILL_CORPUS")
    if not corpus:
        raise MissingCorpus("SCANFILL_CORPUS is not set")
    file = Path(corpus, "polygons", name)
    if not file.is_file():
        raise MissingCorpus(f"there is no {file}")
    for shape in json.loads(file.read_text())["polygons"]:
        yield polygon(shape["rings"], random_colour(rng, OPAQUE), "evenodd")


def hexagon(_: Random) -> Iterator[str]:
    yield polygon([[(200, 200), (800, 200), (1000, 600), (800, 1000), (200, 1000), (400, 600)]], "#3080ff")


def random_points(rng: Random, count: int, size: int) -> list[str]:
    left, top = random_place(rng, size)
    return [f"{left + rng.uniform(0, size):.3f},{top + rng.uniform(0, size):.3f}" for _ in range(count)]


def polylines(rng: Random, *, count: int, size: int, pen: str, alpha: int = OPAQUE) -> Iterator[str]:
    for _ in range(count):
        yield f"polyline {' '.join(random_points(rng, 8, size))} stroke={random_colour(rng, alpha)} {pen}"


def plots(rng: Random) -> Iterator[str]:
    """Lines of many short steps, as on a chart."""
    for row in range(20):
        heights = accumulate((rng.uniform(-3, 3) for _ in range(WIDTH // 4)), initial=60.0 + 50 * row)
        points = " ".join(f"{4 * step},{y:.3f}" for step, y in enumerate(heights))
        yield f"polyline {points} stroke={random_colour(rng, OPAQUE)} stroke-width=2 join=round"


def curves(rng: Random, *, count: int, size: int, alpha: int = OPAQUE, pen: str = "") -> Iterator[str]:
    """Of four cubics each: stroked if there is a pen, else filled."""
    for _ in range(count):
        start, *rest = random_points(rng, 13, size)
        colour = random_colour(rng, alpha)
        yield f'path "M {start} C {" ".join(rest)}" ' + (f"stroke={colour} {pen}" if pen else f"fill={colour}")


def random_gradient(rng: Random, radial: bool, alpha: int = OPAQUE) -> str:
    stops = ",".join(random_colour(rng, alpha) for _ in range(3))
    return f"radial-gradient(circle,{stops})" if radial else f"linear-gradient({rng.randrange(10, 80)}deg,{stops})"


def gradient_screen(rng: Random, *, radial: bool) -> Iterator[str]:
    yield f"background {random_gradient(rng, radial)}"


def gradient_shapes(rng: Random, *, radial: bool) -> Iterator[str]:
    for alpha in [OPAQUE, HALF] * 500:
        left, top = random_place(rng, 160)
        shape = f"circle {left + 80:.3f} {top + 80:.3f} 60" if radial else f"rect {left:.3f} {top:.3f} 160 90"
        yield f"{shape} fill={random_gradient(rng, radial, alpha)}"


def faded_groups(rng: Random, *, count: int, size: int, discs_each: int) -> Iterator[str]:
    """Cards with discs on them that overlap."""
    radius = size / 8
    for number in range(count):
        left, top = random_place(rng, size)
        yield f"group id=g{number} opacity={rng.uniform(0.3, 0.8):.2f}"
        yield f"rect {left:.3f} {top:.3f} {size} {size} fill={random_colour(rng, OPAQUE)} parent=g{number}"
        for _ in range(discs_each):
            x, y = (start + rng.uniform(radius, size - radius) for start in (left, top))
            yield f"circle {x:.3f} {y:.3f} {radius} fill={random_colour(rng, OPAQUE)} parent=g{number}"


# Each suite gets a table and a geometric mean of its own.
SUITES: dict[str, dict[str, Generator]] = {
    "fills": {
        "coast": partial(corpus_polygons, name="earcut_water_huge.json"),
        "discs-alpha": partial(discs, alpha=HALF),
        "discs": partial(discs, alpha=OPAQUE),
        "hexagon": hexagon,
        "map": partial(corpus_polygons, name="ne_110m_countries.json"),
        "rects": rects,
        "stars-256-alpha": partial(random_polygons, count=1000, corners=10, size=256, alpha=HALF, rule="evenodd"),
        "stars-256": partial(random_polygons, count=1000, corners=10, size=256),
        "stars-64-alpha": partial(random_polygons, count=2000, corners=10, size=64, alpha=HALF),
        "tangles": partial(random_polygons, count=300, corners=40, size=256, rule="evenodd"),
        "triangles-16": partial(random_polygons, count=20000, corners=3, size=16),
        "triangles-64": partial(random_polygons, count=5000, corners=3, size=64),
    },
    "strokes": {
        "lines-thin": partial(polylines, count=1000, size=128, pen="stroke-width=1.5"),
        "lines-miter": partial(polylines, count=500, size=256, pen="stroke-width=8 cap=square"),
        "lines-round-alpha": partial(polylines, count=500, size=256, pen=ROUND_PEN, alpha=HALF),
        "plots": plots,
    },
    "dashes": {
        "lines-dashed": partial(polylines, count=500, size=256, pen="stroke-width=3 dash=12,6"),
    },
    "curves": {
        "curves-32": partial(curves, count=5000, size=32),
        "curves-256-alpha": partial(curves, count=1000, size=256, alpha=HALF),
        "curves-stroked": partial(curves, count=500, size=256, pen="stroke-width=4 join=round"),
    },
    "gradients": {
        "linear-screen": partial(gradient_screen, radial=False),
        "radial-screen": partial(gradient_screen, radial=True),
        "linear-shapes": partial(gradient_shapes, radial=False),
        "radial-shapes": partial(gradient_shapes, radial=True),
    },
    "opacity": {
        "groups-160": partial(faded_groups, count=300, size=160, discs_each=6),
        "groups-900": partial(faded_groups, count=8, size=900, discs_each=30),
    },
}
# Blend2D takes a dash pattern, but draws a solid line.
PEERS_LEFT_OUT = {"dashes": {"blend2d"}}
SCENES = {name: generator for suite in SUITES.values() for name, generator in suite.items()}


def scene_text(name: str, seed: int) -> str:
    """The same for a name and a seed, whichever other scenes are run."""
    return "\n".join(["background #202020", *SCENES[name](Random(f"{name} {seed}")), ""])
