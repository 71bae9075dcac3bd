"""Every DRM driver that QEMU offers shows the scene, through format changes, hotplug and a card that goes away."""

import json
import re

import pytest
from PIL import Image, ImageChops
from support.changes import scene_steps
from support.harness import program, render, wait_until
from test_monitor import CLIENT, expect_on_monitor, running, send
from vm import Vm

SIZE = (1024, 768)
SCENE = scene_steps(640, 480, 0)[0]
LEGACY = "[display]\natomic = false"
PCI_DEVICE = "0000:00:02.0"


def configured(vm, toml):
    """The flag that gives the daemon this config file."""
    vm.check(f"cat >/run/vm/config.toml <<'END'\n{toml}\nEND")
    return "--config /run/vm/config.toml"


def expect_picture(vm, expected, head=0, steps=(0, 0, 0)):
    def matches():
        shot = vm.screenshot(head)
        if shot[:2] != expected.size:
            return False
        extremes = ImageChops.difference(Image.frombytes("RGB", shot[:2], shot.rgb), expected).getextrema()
        return all(largest <= step for (_, largest), step in zip(extremes, steps, strict=True))

    wait_until(matches, f"the picture on head {head}")


def expect_no_fallback(vm, log):
    """Another format, a single buffer or a second modeset would show the same picture, but each is logged."""
    assert not re.search("warning: (Virtual|VGA)-1|lit again", vm.check(f"cat {log}"))


def expect_changes(vm, folder, steps=(0, 0, 0)):
    sent = []
    for batch in scene_steps(*SIZE, 2):
        send(vm, batch)
        sent += batch
        expect_picture(vm, render(sent, SIZE, folder), steps=steps)
    return render(sent, SIZE, folder)


@pytest.mark.parametrize(
    ("display", "formats"),
    [("virtio", []), ("bochs", ["bgrx8888"]), ("cirrus", ["rgb888", "rgb565"]), ("qxl", [])],
)
def test_each_driver_shows_the_scene_in_each_format_and_without_atomic(tmp_path, display, formats):
    with Vm(display) as vm:
        for name in formats:
            with running(vm, f"--format {name}") as log:
                # QEMU widens 5 or 6 bits with zeroes, which can add most of a step to the dither's one.
                expect_changes(vm, tmp_path, (15, 7, 15) if name == "rgb565" else (0, 0, 0))
                expect_no_fallback(vm, log)
        for toml, calls in [("", "atomic"), (LEGACY, "legacy")]:
            flags = configured(vm, toml)
            assert f", {calls}\n" in vm.check(f"{program('scanfilld')} --probe {flags}")
            with running(vm, flags) as log:
                expected = expect_changes(vm, tmp_path)
                send(vm, ["power off"])
                vm.wait("grep -q Off /sys/class/drm/card0-*-1/dpms")
                send(vm, ["power on"])
                expect_on_monitor(vm, SIZE, expected.tobytes())
                expect_no_fallback(vm, log)


def test_the_scene_follows_monitors_and_a_card_that_come_and_go(tmp_path):
    def picture(size):
        return render(SCENE, size, tmp_path)

    with Vm("virtio", udev=True) as vm, running(vm):
        send(vm, SCENE)
        vm.resize(800, 600)
        expect_picture(vm, picture((800, 600)))

        vm.resize(640, 480, head=1)
        expect_picture(vm, picture((640, 480)), head=1)
        expect_picture(vm, picture((800, 600)))
        vm.resize(0, 0, head=1)
        vm.wait(f"! {CLIENT} info | grep -q Virtual-2")

        vm.check(f"echo {PCI_DEVICE} >/sys/bus/pci/drivers/virtio-pci/unbind")
        vm.wait(f"! {CLIENT} info | grep -q Virtual")
        vm.check(f"echo {PCI_DEVICE} >/sys/bus/pci/drivers/virtio-pci/bind")
        vm.wait(f"{CLIENT} info | grep -q Virtual")
        expect_picture(vm, picture((800, 600)))


def test_a_panel_mounted_sideways_gets_an_upright_picture(tmp_path):
    with Vm("virtio", append="video=Virtual-1:panel_orientation=right_side_up") as vm:
        with running(vm):
            info = json.loads(vm.check(f"{CLIENT} info"))
            assert (info["width"], info["height"]) == SIZE[::-1]
            send(vm, SCENE)
            # Its right side is up, so that is where the top of the picture goes.
            expect_picture(vm, render(SCENE, SIZE[::-1], tmp_path).transpose(Image.Transpose.ROTATE_270))
        with running(vm, "--rotate 0"):
            send(vm, SCENE)
            expect_picture(vm, render(SCENE, SIZE, tmp_path))
