"""The daemon on framebuffers that have no DRM driver."""

import json

import pytest
from support.changes import scene_steps
from support.harness import render
from test_drm import expect_picture
from test_monitor import CLIENT, expect_on_monitor, running, send
from vm import Vm

SIZE = (800, 600)
SCENE = [command for step in scene_steps(*SIZE, 2) for command in step]


# Dither moves a channel by less than a step. QEMU widens 5 bits by a shift, which loses up to 7 more, and 6 bits 3.
@pytest.mark.parametrize(
    ("display", "name", "steps"),
    [("vesa15", "xrgb1555", (15, 15, 15)), ("vesa16", "rgb565", (15, 7, 15)), ("vesa24", "rgb888", (0, 0, 0))],
)
def test_a_framebuffer_shows_the_scene(tmp_path, display, name, steps):
    with Vm(display) as vm, running(vm):
        info = json.loads(vm.check(f"{CLIENT} info"))
        assert (info["backend"], info["outputs"][0]["format"]) == ("fbdev", name)
        send(vm, SCENE[:-2])
        send(vm, SCENE[-2:])
        expect_picture(vm, render(SCENE, SIZE, tmp_path), steps=steps)


def test_an_8_bit_framebuffer_shows_the_scene(tmp_path):
    scene = ["background #143c64", "circle 400 300 200 fill=#fc8004", "rect 50 50 200 100 fill=#30c878"]
    with Vm("vesa8") as vm, running(vm):
        assert json.loads(vm.check(f"{CLIENT} info"))["outputs"][0]["format"] == "c8"
        send(vm, scene)
        # A VGA palette has 6 bits a channel.
        expect_picture(vm, render(scene, SIZE, tmp_path), steps=(3, 3, 3))


def test_the_scene_moves_to_the_real_driver(tmp_path):
    with Vm("vesa32") as vm, running(vm):
        send(vm, SCENE)
        expect_on_monitor(vm, SIZE, render(SCENE, SIZE, tmp_path).tobytes())
        vm.check("modprobe bochs")
        vm.wait(f"{CLIENT} info | grep -q '\"backend\":\"drm\".*\"name\"'")
        info = json.loads(vm.check(f"{CLIENT} info"))
        size = (info["width"], info["height"])
        expect_on_monitor(vm, size, render(SCENE, size, tmp_path).tobytes())

        # The card has a /dev/fb0 of its own now, which a second daemon must not draw on.
        for flags in ("", "--backend fbdev"):
            with running(vm, flags, socket="/run/test/other") as log:
                assert "another program holds" in vm.check(f"cat {log}")
                assert "drawing on" not in vm.check(f"cat {log}")
