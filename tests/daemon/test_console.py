"""Power, handover, the backlight and several screens, on the headless back end."""

import base64
import io

import pytest
from PIL import Image
from support.changes import scene_steps
from support.harness import render

SCENE = scene_steps(320, 240, 0)[0]


@pytest.fixture
def configured(start_daemon, tmp_path):
    def start(text):
        (tmp_path / "config.toml").write_text(text)
        return start_daemon("--config", str(tmp_path / "config.toml")).connect()

    return start


def draw(wire, commands):
    for command in [*commands, "sync"]:
        wire.ok(command)


def test_a_dark_screen_is_not_drawn_but_can_be_read(wire, tmp_path):
    draw(wire, ["background red", "sync", "power off"])
    frames = wire.ok("stats")["frames"]
    draw(wire, SCENE)
    expected = render(SCENE, (320, 240), tmp_path).tobytes()
    assert wire.screenshot().tobytes() == expected
    assert (wire.ok("stats")["frames"], wire.ok("info")["power"]) == (frames, "off")
    draw(wire, ["power on"])
    assert wire.ok("stats")["frames"] == frames + 1
    assert wire.screenshot().tobytes() == expected


def test_power_off_lasts_through_a_handover(wire):
    draw(wire, ["power off", "release", "release", "background lime"])
    assert wire.ask("pixel 0 0").startswith("error state the screen is released")
    info = wire.ok("info")
    assert (info["held"], info["outputs"]) == (False, [])
    frames = wire.ok("stats")["frames"]
    draw(wire, ["acquire", "acquire"])
    assert (wire.ok("stats")["frames"], wire.ok("pixel 0 0")) == (frames, "#00ff00")


def test_the_backlight_follows_brightness_and_power(configured, tmp_path):
    for name, value in {"max_brightness": 255, "brightness": 255, "bl_power": 0}.items():
        (tmp_path / name).write_text(f"{value}\n")
    wire = configured(f"[display]\nbacklight = '{tmp_path}'")
    draw(wire, ["brightness 20"])
    assert (tmp_path / "brightness").read_text() == "51\n"
    for command, state in [("power off", 4), ("release", 0), ("acquire", 4), ("power on", 0)]:
        wire.ok(command)
        assert (tmp_path / "bl_power").read_text() == f"{state}\n", command


def test_screens_side_by_side_are_read_as_one_upright_desk(configured):
    wire = configured("[output]\nsize = '320x240'\n[output.left]\n[output.right]\nposition = [320, 0]\nrotate = 90")
    info = wire.ok("info")
    assert (info["width"], info["height"]) == (560, 320)
    right = {key: info["outputs"][1][key] for key in ("name", "width", "height", "rotation", "x", "y")}
    assert right == {"name": "right", "width": 240, "height": 320, "rotation": 90, "x": 320, "y": 0}

    draw(wire, ["background blue", "rect 300 10 50 20 fill=red"])
    expected = Image.new("RGB", (560, 320), "blue")
    expected.paste("red", (300, 10, 350, 30))
    expected.paste("black", (0, 240, 320, 320))
    assert wire.screenshot().tobytes() == expected.tobytes()
    assert [wire.ok(f"pixel {x} 29") for x in (299, 349, 350)] == ["#0000ff", "#ff0000", "#0000ff"]
    alone = Image.open(io.BytesIO(base64.b64decode(wire.ok("screenshot output=right")["png"]))).convert("RGB")
    assert alone.tobytes() == expected.crop((320, 0, 560, 320)).tobytes()
    assert wire.ask("screenshot output=middle").endswith("there is left, right")
