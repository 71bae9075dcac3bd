"""The scenes that speed is measured on, as the lines of 1920x1080 scene files.

To add one, write a function that yields its commands and list it in SUITES.
"""

import json
import math
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from random import Random

WIDTH, HEIGHT = 1920, 1080
OPAQUE, HALF = 255, 128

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
}
SCENES = {name: generator for suite in SUITES.values() for name, generator in suite.items()}


def scene_text(name: str, seed: int) -> str:
    """The same for a name and a seed, whichever other scenes are run."""
    return "\n".join(["background #202020", *SCENES[name](Random(f"{name} {seed}")), ""])
