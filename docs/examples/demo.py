#!/usr/bin/python3
"""Print the commands for a sign: a title, a clock and a chart over a mountain lake made of flat shapes.

usage: demo.py [WIDTH HEIGHT] | scanfill -
"""

import math
import sys
from collections.abc import Iterable
from random import Random

Point = tuple[float, float]
Colour = tuple[float, ...]

# The scene is laid out for 1920x1080, then scaled about its centre to cover the screen.
WIDTH, HEIGHT = map(int, sys.argv[1:] or (1920, 1080))
SCALE = max(WIDTH / 1920, HEIGHT / 1080)
SHORE = 700
SUN = (1130, 500)
rng = Random(7)


def rgb(digits: str) -> Colour:
    return tuple(bytes.fromhex(digits))


def blend(stops: list[Colour], position: float) -> Colour:
    """The colour at a position from 0 to 1 along evenly spaced stops."""
    index, part = divmod(min(max(position, 0), 0.9999) * (len(stops) - 1), 1)
    return tuple(a + (b - a) * part for a, b in zip(stops[int(index)], stops[int(index) + 1]))


def fill(colour: Colour, alpha: float) -> str:
    return "fill=#" + bytes(round(channel) for channel in (*colour, 255 * alpha)).hex()


def place(x: float, y: float) -> Point:
    return WIDTH / 2 + (x - 960) * SCALE, HEIGHT / 2 + (y - 540) * SCALE


def polygon(points: Iterable[Point], colour: Colour, alpha: float = 1) -> None:
    print("polygon", *("%.2f,%.2f" % place(*point) for point in points), fill(colour, alpha))


def ellipse(centre: Point, rx: float, ry: float, colour: Colour, alpha: float = 1) -> None:
    print("ellipse %.2f %.2f %.2f %.2f" % (*place(*centre), rx * SCALE, ry * SCALE), fill(colour, alpha))


def wash(top: float, bottom: float, stops: list[Colour], alpha: float = 1) -> None:
    """A vertical gradient, as one rectangle for each row of pixels."""
    first, end = round(place(0, top)[1]), round(place(0, bottom)[1])
    for row in range(first, end):
        print("rect 0", row, WIDTH, 1, fill(blend(stops, (row - first) / (end - first)), alpha))


def roughen(line: list[Point], depth: int, roughness: float) -> list[Point]:
    """Split each segment in two at a displaced midpoint, again and again."""
    for _ in range(depth):
        finer = line[:1]
        for (x0, y0), (x1, y1) in zip(line, line[1:]):
            finer += [((x0 + x1) / 2, (y0 + y1) / 2 + rng.uniform(-1, 1) * roughness * (x1 - x0)), (x1, y1)]
        line = finer
    return line


def mirrored(points: list[Point]) -> list[Point]:
    return [(x, SHORE + (SHORE - y) * 0.62) for x, y in points]


def sky() -> None:
    wash(0, SHORE, [rgb(stop) for stop in ("141a46", "2f2a6b", "6c3a85", "c9547f", "f98a6c", "ffc584", "ffe0a0")])
    for _ in range(220):
        x, y, size = rng.uniform(0, 1920), rng.uniform(0, 330), rng.uniform(0.7, 2)
        ellipse((x, y), size, size, rgb("ffffff"), rng.uniform(0.3, 1) * (1 - y / 330))
    for radius in (470, 350, 255, 185, 135):
        ellipse(SUN, radius, radius, rgb("ffd9a0"), 0.05 + 14 / radius)
    ellipse(SUN, 100, 100, rgb("fff6d8"))
    for x, y, length in ((820, 335, 210), (1420, 300, 260), (1270, 410, 150), (240, 260, 230), (1790, 220, 150)):
        for _ in range(4):
            centre = (x + rng.uniform(-90, 90), y + rng.uniform(-14, 14))
            ellipse(centre, length * rng.uniform(0.5, 1), rng.uniform(3, 8), rgb("ffc2b0"), 0.22)


def mountain(x: float, top: float, spread: float, shade: Colour, lit: Colour) -> None:
    """A peak, its sunward face and its reflection."""
    left = roughen([(x - spread, SHORE), (x, top)], 4, 0.13)
    right = roughen([(x, top), (x + spread, SHORE)], 4, 0.13)
    sunward = 1 if x < SUN[0] else -1
    drops = [(SHORE - top) * step / 7 for step in range(8)]
    spur = [(x + sunward * drop * rng.uniform(-0.12, 0.3), top + drop) for drop in drops]
    face = right + spur[::-1] if sunward > 0 else left + spur
    for outline, colour in ((left + right, shade), (face, lit)):
        outline = [(px, min(py, SHORE)) for px, py in outline]
        polygon(outline, colour)
        polygon(mirrored(outline), colour)


def pine(x: float, foot: float, height: float, tiers: int) -> list[Point]:
    side = []
    for tier in range(1, tiers + 1):
        reach, y = 0.2 * height * tier / tiers * rng.uniform(0.85, 1.15), foot - height * (1 - 0.9 * tier / tiers)
        side += [(reach, y), (reach * 0.42, y - 0.15 * height / tiers)]
    side[-1:] = [(0.014 * height, side[-1][1]), (0.014 * height, foot)]
    return [(x, foot - height), *((x + dx, y) for dx, y in side), *((x - dx, y) for dx, y in side[::-1])]


def ranges() -> None:
    wash(SHORE, 1080, [rgb(stop) for stop in ("ffd596", "f58a72", "a84c84", "4a2f74", "1c1c4c")])
    for shade, lit, peaks in (
        ("f2a08a", "fbb98e", ((1085, 580, 330),)),
        ("c9688a", "ee9288", ((880, 500, 300), (1390, 490, 300))),
        ("7b4283", "d0708a", ((100, 370, 420), (1850, 400, 380), (690, 440, 370))),
        ("472e6e", "9e5185", ((400, 285, 500), (1620, 365, 400))),
    ):
        for x, top, spread in peaks:
            mountain(x, top, spread, rgb(shade), rgb(lit))
    for shore in (range(-10, 860, 7), range(1930, 1340, -7)):
        for step, x in enumerate(shore):
            tree = pine(x, SHORE + 6, (14 + 62 * (1 - step / len(shore))) * rng.uniform(0.6, 1.1), 5)
            polygon(tree, rgb("33255e"))
            polygon(mirrored(tree), rgb("33255e"))


def lake() -> None:
    wash(SHORE, 1080, [rgb("e58a8c"), rgb("4a3580"), rgb("141a46")], 0.35)
    for _ in range(110):
        depth = rng.random() ** 1.5
        centre = (rng.uniform(0, 1920), SHORE + 6 + 370 * depth)
        ellipse(centre, rng.uniform(30, 130), 0.7 + 1.3 * depth, rgb("ffc2b0"), 0.16)
    for step in range(46):
        depth = (step / 46) ** 1.5
        centre = (SUN[0] + rng.uniform(-1, 1) * (18 + 70 * depth), SHORE + 5 + 300 * depth)
        ellipse(centre, rng.uniform(35, 105) * (1 - depth / 2), 1.2 + 2 * depth, rgb("fff0c4"), 0.85 * (1 - depth))
    for colour, part in (
        ("fff0dc", [(0, -16), (0, -128), (-20, -78), (-58, -16)]),
        ("ffb59a", [(5, -16), (5, -112), (46, -16)]),
        ("1c1740", [(-62, -11), (58, -12), (42, 2), (-50, 2)]),
    ):
        polygon([(930 + x, 800 + y) for x, y in part], rgb(colour))
        polygon([(930 + x, 803 - y * 0.6) for x, y in part], rgb(colour), 0.25)


def foreground() -> None:
    night = rgb("0e0f2b")
    for x, y, span in ((1010, 385, 19), (1062, 360, 14), (968, 352, 12), (1100, 338, 9)):
        wing = [(0.45, -0.42), (1, -0.3), (0.45, -0.22)]
        bird = [(0, 0), *wing, (0, 0.2), *((-dx, dy) for dx, dy in wing[::-1])]
        polygon([(x + dx * span, y + dy * span) for dx, dy in bird], rgb("472e6e"))
    for edge, inward, reach, tallest in ((0, 1, 720, 600), (1920, -1, 520, 480)):
        bank = roughen([(0, 900), (reach * 0.5, 965), (reach, 1085)], 4, 0.07)
        polygon([(edge + inward * x, y) for x, y in [*bank, (0, 1085)]], night)
        for step, (inset, foot) in enumerate(bank[1:20:3]):
            height = tallest * math.exp(-step / 4) * rng.uniform(0.75, 1)
            polygon(pine(edge + inward * inset, foot + 20, height, 13), night)


def lettering() -> None:
    """Laid out from the screen's corners, so that none of it is cropped."""
    unit = min(WIDTH / 1920, HEIGHT / 900)
    left, right, top, ink = 70 * unit, WIDTH - 70 * unit, 36 * unit, "fill=#fff6e6"
    print(f'text {left:g} {top:g} "Mirror Lake" size={72 * unit:g} font=serif {ink}')
    print(f'text {left:g} {top + 88 * unit:g} "Last boat at sunset" size={28 * unit:g} fill=#ffd9c0')
    print(f"clock {right:g} {top:g} %H:%M size={72 * unit:g} align=right {ink}")
    x, y = WIDTH - 800 * unit, HEIGHT - 170 * unit
    print(f"rect {x:g} {y:g} {380 * unit:g} {140 * unit:g} radius={16 * unit:g} fill=#0e0f2bb0")
    print(f'text {x + 22 * unit:g} {y + 12 * unit:g} "Wind 7 knots" size={26 * unit:g} {ink}')
    print(f"chart {x + 22 * unit:g} {y + 56 * unit:g} {336 * unit:g} {64 * unit:g} id=wind kind=area stroke=#ffc584",
          f"stroke-width={3 * unit:g} values=3,4,4,6,5,7,9,8,11,12,10,11,9,7,8,7")


for layer in (sky, ranges, lake, foreground, lettering):
    layer()
