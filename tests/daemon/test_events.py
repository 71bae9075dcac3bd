"""Event lines on a connection, and the verbs for power and handover."""

import json
import socket
from pathlib import Path

import pytest
from support.harness import wait_until


def next_event(wire):
    word, _, rest = wire.reply().partition(" ")
    assert word == "event"
    return json.loads(rest)


def subscriber(daemon, words=""):
    wire = daemon.connect()
    wire.ok(f"subscribe {words}")
    return wire


def test_events_stand_between_whole_replies(daemon, wire):
    wire.ok("rect 0 0 50 50 id=button touch=on")
    wire.send('{"cmd":"subscribe","type":["tap","key"]}\n' + "inject tap 5 6\nscreenshot\n" * 20)
    assert wire.reply() == "ok"
    for _ in range(20):
        assert next_event(wire) == {"type": "tap", "id": "button", "x": 5, "y": 6}
        assert wire.reply() == "ok"
        assert json.loads(wire.reply().removeprefix("ok "))["width"] == 320


def test_subscribing_again_replaces_the_types(daemon, wire):
    listener = subscriber(daemon, "tap")
    listener.ok("SUBSCRIBE Key line")
    wire.ok("inject tap 1 1")
    wire.ok("inject KEY a")
    assert next_event(listener)["key"] == "a"


@pytest.mark.parametrize(
    ("command", "start"),
    [
        ("subscribe tap swpie", 'error value type cannot be "swpie"; did you mean "swipe"?'),
        ("subscribe idle=5d", 'error value idle cannot be "5d"; use a time'),
        ("subscribe idle=-1s", "error value "),
        ("inject tap 1", "error syntax no value for y"),
        ("inject key", "error syntax no value for name; use inject key NAME"),
        ("power dim", "error value "),
        ("brightness 101", "error value "),
    ],
)
def test_refusals(wire, command, start):
    assert wire.ask(command).startswith(start)


def test_a_subscriber_that_has_finished_sending_listens_until_it_goes(daemon, wire):
    def sockets():
        return len(list(Path(f"/proc/{daemon.process.pid}/fd").iterdir()))

    wire.ok("sync")
    before = sockets()
    listener = daemon.connect()
    listener.send("subscribe tap")
    listener.socket.shutdown(socket.SHUT_WR)
    assert listener.reply() == "ok"
    for x in 1, 2:
        wire.ok(f"inject tap {x} 1")
        assert next_event(listener)["x"] == x
    listener.close()
    wait_until(lambda: sockets() <= before, "the connection to end")


def test_a_subscriber_that_does_not_read_loses_only_its_own_events(daemon, wire):
    name, taps = "n" * 4000, 3000  # 12 MB of events
    wire.ok(f"rect 0 0 320 240 id={name} touch=on")
    deaf, keen = subscriber(daemon, "tap"), subscriber(daemon, "tap")
    for count in range(taps):
        wire.ok(f"inject tap {count % 300} 1")
        assert next_event(keen)["x"] == count % 300
    deaf.send("sync\n")
    kept = list(iter(deaf.reply, "ok"))
    assert 1000 < len(kept) < taps / 2
    assert all(json.loads(line.removeprefix("event "))["id"] == name for line in kept)


def test_a_touch_on_a_screen_that_was_switched_off_only_wakes_it(daemon, wire):
    listener = subscriber(daemon, "tap wake")
    wire.send("power off\ninject tap 1 1\ninject tap 2 2\npower off\npower on\ninject tap 3 3\n")
    assert [wire.reply() for _ in range(6)] == ["ok"] * 6
    assert [next_event(listener).get("x", "wake") for _ in range(3)] == ["wake", 2, 3]


def test_the_screen_goes_dark_when_idle_and_again_after_it_is_woken(start_configured):
    daemon = start_configured("[display]\nscreen-off = '50ms'")
    wire, listener = daemon.connect(), subscriber(daemon, "tap wake")
    for _ in range(2):
        wait_until(lambda: wire.ok("info")["power"] == "off", "the screen to go dark")
        wire.ok("inject tap 1 1")
        assert next_event(listener) == {"type": "wake"}


def test_brightness_is_scaled_to_the_backlight(start_configured, tmp_path):
    (tmp_path / "max_brightness").write_text("250")
    (tmp_path / "brightness").write_text("0")
    start_configured(f"[display]\nbacklight = '{tmp_path}'").connect().ok("brightness 40")
    assert int((tmp_path / "brightness").read_text()) == 100


def test_the_scene_changes_while_released_and_shows_on_acquire(wire):
    for command in "release", "release", "background red", "sync":
        wire.ok(command)
    assert wire.ask("pixel 0 0").startswith("error state ")
    wire.ok("acquire")
    assert wire.ok("pixel 0 0") == "#ff0000"
