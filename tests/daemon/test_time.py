"""Motion and timers in a running daemon."""

import math
import re
import time
from pathlib import Path

import pytest
from support.harness import wait_until
from support.pictures import data_uri, encoded, noise


def test_wait_replies_at_the_end_and_done_is_sent(daemon, wire):
    listener = daemon.connect()
    listener.ok("subscribe done")
    wire.ok("rect 0 0 10 10 id=r")
    start = time.monotonic()
    wire.ok("animate r x=100 duration=200ms wait=on")
    assert time.monotonic() - start >= 0.2
    assert wire.ok("pixel 105 5") == "#ffffff"
    assert 2 < wire.ok("stats")["frames"] <= 6 + 60 * (time.monotonic() - start)
    assert listener.reply() == 'event {"type":"done","id":"r"}'


def test_wait_replies_when_the_node_goes(daemon, wire):
    wire.ok("rect 0 0 10 10 id=r")
    other = daemon.connect()
    other.send("animate r x=100 duration=1h wait=on\n")
    wait_until(lambda: wire.ok("get r")["x"] > 0, "the animation to start")
    wire.ok("remove r")
    assert other.reply() == "ok"


def test_an_expired_node_takes_no_touch(wire):
    wire.ok("rect 0 0 10 10 id=r ttl=50ms on-tap='background red'")
    wait_until(lambda: wire.ok("hit 5 5") is None, "the node to expire")
    wire.ok("inject tap 5 5")
    assert wire.ok("pixel 5 5") == "#000000"


def test_a_ticker_writes_only_its_strip(wire):
    def after_frames(count):
        wait_until(lambda: wire.ok("stats")["frames"] >= count, "the ticker to move")
        return wire.ok("stats")

    wire.ok(f"text 0 32 '{'news ' * 40}' w=320 h=32 overflow=scroll")
    before = after_frames(4)
    after = after_frames(before["frames"] + 5)
    assert after["pixels_written"] - before["pixels_written"] <= (after["frames"] - before["frames"]) * 320 * 32


def test_input_does_not_light_a_screen_outside_its_schedule(wire):
    wire.ok("power on when=1999-01-01")
    wire.ok("inject tap 5 5")
    assert wire.ok("info")["power"] == "off"
    wire.ok("power on")
    assert wire.ok("info")["power"] == "on"


def test_a_clock_of_minutes_sets_one_timer_for_the_next_minute(daemon, wire):
    wire.ok("clock 0 0 %H:%M")
    wire.ok("sync")
    now = time.time()
    infos = "".join(path.read_text() for path in Path(f"/proc/{daemon.process.pid}/fdinfo").iterdir())
    left = [int(whole) + int(nano) / 1e9 for whole, nano in re.findall(r"it_value: \((\d+), (\d+)\)", infos)]
    (seconds,) = [each for each in left if 0 < each < 1e6]
    assert seconds <= 60
    assert math.remainder(now + seconds, 60) == pytest.approx(0, abs=2)


@pytest.mark.parametrize("change", ["w=4", "scale=0.0625"])
def test_a_shrinking_picture_stays_sharp(wire, change):
    picture = noise(64, 64)
    wire.ok(f"image 0 0 {data_uri(encoded(picture))} id=a w=64")
    wire.ok(f"animate a {change} delay=1h duration=1s")
    for x in range(8):
        assert wire.ok(f"pixel {x} 5") == "#%02x%02x%02x" % picture.getpixel((x, 5))


@pytest.mark.parametrize(("lines", "is_final"), [(10, False), (2000, True)])
def test_only_a_short_text_is_laid_out_on_each_frame(wire, lines, is_final):
    text = "x\\n" * lines
    wire.ok(f'text 0 0 "{text}" id=t size=10')
    height = wire.ok("get t")["box"][3]
    wire.ok("animate t size=20 delay=1h duration=1s")
    assert wire.ok("get t")["box"][3] == pytest.approx(height * (2 if is_final else 1), rel=0.05)
