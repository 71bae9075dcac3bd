"""Screens of 8 bits a pixel."""

import pytest
from PIL import ImageChops, ImageFilter, ImageStat
from support.harness import render

SIZE = (320, 240)
FEW_COLOURS = ["background #123456", "circle 100 100 61 fill=#fe8001", "rect 200 30 70 150 fill=#0a0b0c"]
MANY_COLOURS = ["background 'linear-gradient(90deg,red,lime,blue)'", "rect 0 0 320 240 fill='linear-gradient(#000,#0000,#fff)'"]


def show(wire, lines):
    for line in lines:
        wire.ok(line)
    return wire.screenshot().convert("RGB")


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_few_colours_are_shown_exactly(start_daemon, tmp_path, degrees):
    wire = start_daemon("--format", "c8", "--rotate", str(degrees)).connect()
    size = SIZE[::-1] if degrees % 180 else SIZE
    for count in (1, 2, 3):
        assert show(wire, FEW_COLOURS[count - 1 : count]).tobytes() == render(FEW_COLOURS[:count], size, tmp_path).tobytes()


def test_many_colours_are_dithered_to_the_right_mean(start_daemon, tmp_path):
    shot = show(start_daemon("--format", "c8").connect(), MANY_COLOURS)
    assert 200 < len(shot.getcolors(256))
    blurred = (picture.filter(ImageFilter.BoxBlur(2)) for picture in (shot, render(MANY_COLOURS, SIZE, tmp_path)))
    assert max(ImageStat.Stat(ImageChops.difference(*blurred)).mean) < 4


def test_a_small_change_keeps_the_palette(start_daemon):
    wire = start_daemon("--format", "c8").connect()
    show(wire, [*MANY_COLOURS, "rect 0 0 8 8 id=box fill=red"])
    for x in (1, 2):  # each of the two buffers catches up
        show(wire, [f"set box x={x}"])
    before = wire.ok("stats")["pixels_written"]
    show(wire, ["set box x=3"])
    assert wire.ok("stats")["pixels_written"] - before == 256
