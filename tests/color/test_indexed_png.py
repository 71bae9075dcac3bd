"""`scanfill render --colors` and `screenshot colors=`"""

import os
import subprocess
from pathlib import Path

import numpy
import pytest
from PIL import Image
from support.harness import program

CORPUS = os.environ.get("SCANFILL_CORPUS")
RAMP = 'rect 0 0 320 240 fill="linear-gradient(to right, black, white)"'


def run(*words, scene=""):
    return subprocess.run([program("scanfill"), *map(str, words)], input=scene, text=True, capture_output=True)


def pixels(path):
    return numpy.asarray(Image.open(path).convert("RGB"), dtype=float)


def bit_depth_and_type(path):
    return tuple(path.read_bytes()[24:26])


@pytest.fixture
def draw(tmp_path):
    def draw_file(scene, size, *flags):
        path = tmp_path / f"picture{''.join(map(str, flags))}.png"
        done = run("render", "-", "-o", path, "--size", size, *flags, scene=scene)
        assert (done.returncode, done.stderr) == (0, "")
        return path

    return draw_file


@pytest.mark.parametrize("count, bits", [(1, 1), (2, 1), (3, 2), (4, 2), (5, 4), (16, 4), (17, 8), (256, 8)])
def test_few_colours_are_kept_in_the_fewest_bits(draw, count, bits):
    colors = [(i, 255 - i, i * 7 % 256) for i in range(count)]
    scene = "\n".join(f"rect {x} 0 300 3 fill=#{bytes(color).hex()}" for x, color in enumerate(colors))
    path = draw(scene, f"{count + 2}x3", "--colors", 256, "--dither", "on")
    assert bit_depth_and_type(path) == (bits, 3)
    assert (pixels(path) == colors + colors[-1:] * 2).all()


def test_dither_follows_a_ramp_and_is_off_unless_asked_for(draw):
    true, plain, off, on = (
        pixels(draw(RAMP, "320x240", *flags.split()))
        for flags in ("", "--colors 4", "--colors 4 --dither off", "--colors 4 --dither ON")
    )
    assert (plain == off).all()
    # Four even steps miss a ramp by up to 32 levels. Dither cannot reach beyond the outer two.
    assert abs((plain - true).mean(axis=0)[50:270]).max() > 25
    assert abs((on - true).mean(axis=0)[50:270]).mean() < 3


@pytest.mark.skipif(not CORPUS, reason="SCANFILL_CORPUS is not set")
@pytest.mark.parametrize("name, least_db", [("coffee.png", 39.8), ("kodak_23.png", 35.0), ("rocket.jpg", 40.2)])
def test_photographs_stay_close(draw, tmp_path, name, least_db):
    source = Image.open(Path(CORPUS, "images", name))
    # Only the pixels, so that no colour profile changes them on the way.
    Image.frombytes("RGB", source.size, source.tobytes()).save(tmp_path / "source.png")
    scene = f'image 0 0 "{tmp_path}/source.png"'
    path = draw(scene, f"{source.width}x{source.height}", "--colors", 256)
    assert bit_depth_and_type(path) == (8, 3)
    assert 10 * numpy.log10(255**2 / ((pixels(path) - numpy.asarray(source)) ** 2).mean()) >= least_db


@pytest.mark.parametrize("dither", ["on", "off"])
def test_a_screenshot_is_what_render_writes(wire, socket_path, draw, tmp_path, dither):
    wire.ok(RAMP)
    shot = tmp_path / "shot.png"
    assert run("--socket", socket_path, "screenshot", shot, "colors=16", f"dither={dither}").returncode == 0
    assert bit_depth_and_type(shot) == (4, 3)
    assert shot.read_bytes() == draw(RAMP, "320x240", "--colors", 16, "--dither", dither).read_bytes()


@pytest.mark.parametrize("name, value", [*(("colors", n) for n in (0, 1, 257, 2.5, "many")), ("dither", "maybe")])
def test_a_bad_value_is_refused_by_name(daemon, socket_path, tmp_path, name, value):
    path = tmp_path / "out.png"
    rendered = run("render", "-", "-o", path, f"--{name}", value)
    shot = run("--socket", socket_path, "screenshot", path, f"{name}={value}")
    assert (rendered.returncode, shot.returncode) == (2, 1)
    assert name in rendered.stderr and name in shot.stderr
    assert not path.exists()


def test_a_screenshot_without_colors_is_in_full_colour(daemon, socket_path, tmp_path):
    assert run("--socket", socket_path, "screenshot", tmp_path / "shot.png", "dither=on").returncode == 0
    assert bit_depth_and_type(tmp_path / "shot.png") == (8, 2)
