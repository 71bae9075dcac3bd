"""The daemon and a login prompt on one virtual terminal, on fbdev and then on DRM."""

import json
import time

import pytest
from support.harness import wait_until
from test_monitor import CLIENT, running, send
from vm import Vm

RED, LIME, BLUE, BLACK, CONSOLE = b"\xff\0\0", b"\0\xff\0", b"\0\0\xff", b"\0\0\0", (0, 0, 170)
BUSYBOX = "/run/vm/busybox"


@pytest.fixture(scope="module")
def guest():
    with Vm("vesa32") as vm:
        yield vm


@pytest.fixture(scope="module", params=["fbdev", "drm"])
def vm(guest, request):
    if request.param == "drm":
        guest.check("modprobe bochs")
    guest.backend = request.param
    return guest


def start_prompt(vm):
    pid = vm.start("exec agetty --noclear --noissue --nohostname tty1 linux")
    vm.wait("grep -q login: /dev/vcs1")
    return pid


@pytest.fixture
def prompt(vm):
    vm.check(r"printf '\033[44m\033[2J\033[H' >/dev/tty1")
    pid = start_prompt(vm)
    yield
    vm.run(f"kill {pid}")


def shows_only(vm, color):
    shot = vm.screenshot()
    return shot.rgb == color * shot.width * shot.height


def expect_only(vm, color):
    wait_until(lambda: shows_only(vm, color), f"a monitor full of {color.hex()}")


def expect_working_console(vm, key):
    wait_until(lambda: vm.screenshot().pixel(700, 500) == CONSOLE, "the console")
    vm.key(key)
    vm.wait(f"grep -q 'login: {key} ' /dev/vcs1")


def expect_hidden_console(vm, color):
    vm.key("q")
    vm.check(r"printf '\0337\033[9;1Hnoise\0338' >/dev/tty1")
    for _ in range(4):  # the cursor blinks every 0.2 s
        assert shows_only(vm, color)
        time.sleep(0.11)
    assert "q" not in vm.check("cat /dev/vcs1")


def test_the_console_is_hidden_until_a_switch_or_the_exit(vm, prompt):
    with running(vm):
        send(vm, ["background red"])
        assert json.loads(vm.check(f"{CLIENT} info"))["backend"] == vm.backend
        expect_only(vm, RED)
        expect_hidden_console(vm, RED)

        vm.check(rf"printf '\033[42m\033[2J' >/dev/tty2; {BUSYBOX} chvt 2")
        send(vm, ["background blue"])
        wait_until(lambda: vm.screenshot().pixel(700, 500) == (0, 170, 0), "the second console")
        vm.check(f"{BUSYBOX} chvt 1")
        expect_only(vm, BLUE)

        vm.check(f"{BUSYBOX} chvt 2; {CLIENT} acquire")
        expect_only(vm, BLUE)
    expect_working_console(vm, "a")


def test_a_prompt_that_starts_later_is_hidden_too(vm):
    with running(vm):
        send(vm, ["background red"])
        # Before a prompt, systemd hangs the terminal up (TIOCVHANGUP) and sets text mode (KDSETMODE).
        vm.check(r"printf '\033[2J' >/dev/tty1")
        vm.check("perl -e 'for (0x5437, 0x4B3A) { open(T, q(>/dev/tty1)) && ioctl(T, $_, 0) or die }'")
        # KDGETMODE says when the daemon has hidden the text again.
        vm.wait(r"perl -e '$m = pack(q(i), 0); ioctl(STDOUT, 0x4B3B, $m); exit !unpack(q(i), $m)' >/dev/tty1", 10)
        pid = start_prompt(vm)
        expect_only(vm, RED)
        expect_hidden_console(vm, RED)
    vm.run(f"kill {pid}")


def test_a_successor_restores_what_a_crash_left(vm, prompt):
    with running(vm, ending="KILL"):
        send(vm, ["background red"])
    with running(vm):
        send(vm, ["background lime"])
        expect_only(vm, LIME)
    expect_working_console(vm, "b")


def test_release_lets_others_in_and_acquire_shows_the_changed_scene(vm, prompt):
    with running(vm):
        send(vm, ["background red", "sync", "release", "background lime"])
        expect_working_console(vm, "c")
        if vm.backend == "drm":
            other = vm.start("exec modetest -M bochs-drm -s Virtual-1:640x480 < <(sleep 60)")
            wait_until(lambda: vm.screenshot()[:2] == (640, 480), "modetest's picture")
            send(vm, ["acquire"])
            assert vm.screenshot()[:2] == (640, 480)
            vm.check(f"kill {other}")
        send(vm, ["acquire"])
        expect_only(vm, LIME)


def test_a_screen_wakes_with_the_present_picture(vm):
    with running(vm):
        send(vm, ["background red", "sync", "power off", "background lime"])
        assert "#00ff00" in vm.check(f"{CLIENT} pixel 5 5")
        if vm.backend == "fbdev":  # QEMU's monitor cannot show that a DRM card is off
            expect_only(vm, BLACK)
        send(vm, ["power on"])
        expect_only(vm, LIME)
        send(vm, ["power off", "power on"])
        expect_only(vm, LIME)
