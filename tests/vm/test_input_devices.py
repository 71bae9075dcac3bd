"""Input from real kernel devices, through udev and libinput."""

import contextlib
import json
from pathlib import Path

import pytest
from support.harness import wait_until
from test_monitor import CLIENT, running, send
from vm import Vm

# Clockwise from the top left.
PANEL_CORNERS = [(20, 30), (1000, 30), (1000, 740), (20, 740)]
REPORT = "0,0,0"


@pytest.fixture(scope="module")
def vm():
    with Vm("virtio", touch=True) as guest:
        yield guest


@contextlib.contextmanager
def listening(vm, types, flags=""):
    """Run a daemon, and give its log and a function that waits for so many events in all."""
    with running(vm, flags) as log:
        vm.wait(f"grep -q 'VM Touchscreen' {log}")
        pid = vm.start(f"(echo subscribe {types}; echo info; exec sleep 600) | exec {CLIENT} -")
        vm.wait(f"grep -q version /run/vm/{pid}.log")

        def events(count):
            vm.wait(f"test $(grep -c '\"type\"' /run/vm/{pid}.log) -ge {count}", timeout=10)
            return [json.loads(line[line.index("{") :]) for line in vm.check(f"tail -n+2 /run/vm/{pid}.log").splitlines()]

        try:
            yield log, events
        finally:
            vm.run(f"kill -- -{pid}")


@contextlib.contextmanager
def plugged(vm, log, kind):
    """Add a device while the daemon runs, and give a function that sends its events: "TYPE,CODE,VALUE"."""
    pid = vm.start(f"exec /usr/bin/python3 -IS {Path(__file__).with_name('uinput_device.py')} {kind}")
    try:
        vm.wait(f"grep -q 'Test {kind}' {log} && test -p /run/vm/{kind}")
        yield lambda *reports: vm.check(
            "; sleep 0.05; ".join(f"printf '%s\\n' {report} {REPORT} >/run/vm/{kind}" for report in reports)
        )
    finally:
        vm.run(f"kill {pid}; rm /run/vm/{kind}")


def is_grabbed(vm, name):
    node = f"/dev/input/$(ls $(dirname $(grep -l '{name}' /sys/class/input/input*/name)) | grep ^event)"
    grab = "import fcntl; fcntl.ioctl(0, 0x40044590, 1)"
    status, output = vm.run(f"/usr/bin/python3 -IS -c '{grab}' <{node}")
    assert status == 0 or "busy" in output, output
    return status != 0


@pytest.mark.parametrize("turns", range(4))
def test_each_corner_names_the_button_shown_there(vm, turns):
    width, height = (768, 1024) if turns % 2 else (1024, 768)
    corners = [(0, 0), (width - 80, 0), (width - 80, height - 80), (0, height - 80)]
    with listening(vm, "tap", f"--rotate {90 * turns}") as (_, events):
        send(vm, [f"rect {x} {y} 80 80 id=b{n} fill=rgb({n},99,0) touch=on" for n, (x, y) in enumerate(corners)])
        expected = [(corner - turns) % 4 for corner in range(4)]
        wait_until(lambda: vm.screenshot().pixel(*PANEL_CORNERS[0]) == (expected[0], 99, 0), "the buttons")
        for use in (vm.touch, lambda point: vm.tap(*point)):
            for point in PANEL_CORNERS:
                use(point)
        assert [event["id"] for event in events(8)] == [f"b{n}" for n in expected] * 2


def test_a_typed_line_is_an_event_and_misses_the_console(vm):
    # With the terminal left alone, only the grab keeps the keys from it.
    vm.check("printf '[display]\\nterminal = false\\n' >/run/vm/input.toml")
    reader = vm.start("exec cat /dev/tty1")
    with listening(vm, "line", "--config /run/vm/input.toml") as (_, events):
        for key in ["shift-a", "4", "x", "backspace", "shift-apostrophe", "ret"]:
            vm.key(key)
        assert events(1) == [{"type": "line", "text": 'A4"'}]
        vm.check(f"{CLIENT} release")
        wait_until(lambda: not is_grabbed(vm, "Virtio Keyboard"), "the keyboard to be let go")
        vm.key("z")
        vm.key("ret")
        vm.wait(f"test -s /run/vm/{reader}.log")
        assert vm.check(f"kill {reader}; cat /run/vm/{reader}.log") == "z\n"


def test_devices_that_come_later(vm):
    vm.check("""printf '[device."Test pen"]\\ncalibration = [-1, 0, 1, 0, 1, 0]\\n' >/run/vm/input.toml""")
    with listening(vm, "tap line", "--config /run/vm/input.toml") as (log, events):
        with plugged(vm, log, "reader") as emit:
            emit("1,2,1", "1,2,0", "1,28,1", "1,28,0")
            assert events(1) == [{"type": "line", "text": "1"}]
            assert is_grabbed(vm, "Test reader")
        with plugged(vm, log, "button"):
            assert not is_grabbed(vm, "Test button")
        with plugged(vm, log, "pen") as emit:
            # With no pause, as libinput takes a pen that is silent for 50 ms to have left.
            emit(f" {REPORT} ".join(["3,0,2500 3,1,5000 1,320,1", "3,1,5001 1,330,1", "3,1,5000 1,330,0", "1,320,0"]))
            tap = events(2)[1]
            assert (tap["x"], tap["y"]) == pytest.approx((768, 384), abs=1)
        with plugged(vm, log, "mouse") as emit:
            assert set(vm.screenshot().rgb) == {0}
            emit("2,0,-9000 2,1,-9000", "1,272,1", "1,272,0")
            assert events(3)[2] == {"type": "tap", "id": None, "x": 0, "y": 0}
            wait_until(lambda: vm.screenshot().pixel(3, 10) == (255, 255, 255), "the cursor")
        vm.key("ctrl-alt-f2")
        vm.wait("grep -q tty2 /sys/class/tty/tty0/active")
        vm.check("/run/vm/busybox chvt 1")


def test_a_missing_udev_database_is_reported(vm):
    vm.check("mv /run/udev/data /run/udev/hidden")
    try:
        with running(vm) as log:
            vm.wait(f"grep -q 'database is missing' {log}")
    finally:
        vm.check("mv -T /run/udev/hidden /run/udev/data")
