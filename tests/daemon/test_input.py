"""Injected input: who is touched, what is shown and run, and what subscribers hear."""

import itertools
import json

import pytest
from support.harness import wait_until


def listen(daemon, types=""):
    listener = daemon.connect()
    wait_until(lambda: listener.ok("info")["width"] > 0, "the screen, whose arrival is an event too")
    listener.ok(f"subscribe {types}")
    return listener


def heard(listener):
    """The events that have been sent so far."""
    listener.send("stats\n")
    lines = itertools.takewhile(lambda line: line.startswith("event "), iter(listener.reply, ""))
    return [json.loads(line.removeprefix("event ")) for line in lines]


def run(wire, *commands):
    for command in commands:
        wire.ok(command)


def test_a_tap_is_a_press_a_lift_and_a_tap_in_scene_coordinates(daemon, wire):
    listener = listen(daemon)
    run(wire, "view 32 24", "rect 1 1 4 4 id=ok touch=on", "inject tap 2.5 3", "inject key a", "inject key Return")
    assert heard(listener) == [{"type": kind, "id": "ok", "x": 2.5, "y": 3} for kind in ("press", "lift", "tap")]


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (["rect 0 0 99 99 id=label"], "under"),
        (["rect 0 0 99 99 id=a touch=on z=-1"], "under"),
        (["rect 0 0 99 99 id=a touch=on visible=off"], "under"),
        (["rect 0 0 99 99 id=a pressed-fill=red touch=off"], "under"),
        (["circle 50 50 50 id=a touch=on"], "under"),
        (["rect 0 0 99 99 id=a touch=on fill=transparent"], "a"),
        (["rect 0 0 99 99 id=a pressed-fill=red"], "a"),
        (["rect 0 0 99 99 touch=on"], None),
        (["group id=g touch=on translate=-50,0", "rect 50 0 9 9 id=a parent=g"], "g"),
        (["group id=g touch=on", "rect 0 0 99 99 id=a parent=g touch=on"], "a"),
    ],
)
def test_the_top_touchable_node_takes_the_touch(daemon, wire, scene, expected):
    listener = listen(daemon, "tap")
    run(wire, "rect 0 0 320 240 id=under touch=on", *scene, "inject tap 5 5")
    assert [event["id"] for event in heard(listener)] == [expected]


@pytest.mark.parametrize(("end", "way"), [("60 110", "left"), ("260 90", "right"), ("150 9", "up"), ("170 200", "down")])
def test_a_swipe_taps_nothing(daemon, wire, end, way):
    listener = listen(daemon, "tap swipe")
    run(wire, "rect 0 0 320 240 id=page touch=on", "inject press 160 100", f"inject move {end}", f"inject lift {end}")
    assert [(event["type"], event["direction"], event["id"]) for event in heard(listener)] == [("swipe", way, "page")]


def test_the_pressed_fill_is_only_on_the_screen(daemon, wire):
    listener = listen(daemon, "tap")
    run(wire, "group id=g pressed-fill=red", "rect 0 0 50 50 id=face parent=g fill=blue", "rect 9 9 5 5 parent=g")
    before = wire.ok("dump"), wire.ok("get face")
    wire.ok("inject press 45 10")
    assert (wire.ok("pixel 5 5"), wire.ok("pixel 10 10")) == ("#ff0000", "#ffffff")
    assert (wire.ok("dump"), wire.ok("get face")) == before
    wire.ok("inject move 55 10")
    assert wire.ok("pixel 5 5") == "#0000ff"
    wire.ok("inject lift 55 10")
    assert heard(listener) == []


def test_a_button_that_is_sent_again_stays_pressed(wire):
    button = "rect 0 0 50 50 id=b pressed-fill=red on-tap='background lime'"
    run(wire, button, "inject press 5 5", "clear", "circle 99 99 1", button)
    assert wire.ok("pixel 5 5") == "#ff0000"
    wire.ok("inject lift 5 5")
    assert (wire.ok("pixel 5 5"), wire.ok("pixel 200 5")) == ("#ffffff", "#00ff00")


def test_on_tap_runs_heavy_commands_and_logs_failures(daemon, wire):
    run(wire, "canvas 0 0 2000 2000 id=c", "rect 0 0 9 9 on-tap='flood c 50 50 fill=red'")
    run(wire, "rect 9 0 9 9 on-tap='remove ghost'", "inject tap 10 5", "inject tap 5 5")
    assert wire.ok("pixel 50 50") == "#ff0000"
    daemon.stop()
    assert 'on-tap "remove ghost" failed: not-found' in daemon.log


def test_an_unnamed_button_outlives_flattening(wire):
    wire.ok("rect 0 0 9 9 on-tap='background red'")
    count = 200_000
    wire.send("rect 20 20 5 5\n" * count)
    assert {wire.reply() for _ in range(count)} == {"ok"}
    assert wire.ok("stats")["nodes"] < count
    wire.ok("inject tap 5 5")
    assert wire.ok("pixel 99 99") == "#ff0000"


@pytest.mark.parametrize("command", ["sett a x=1", "set a fil=red", "release", "inject tap 1 1", "begin", "dump"])
def test_on_tap_is_checked_when_it_is_set(wire, command):
    wire.ok("rect 0 0 9 9 id=a on-tap=clear")
    assert wire.ask(f"set a on-tap='{command}'").startswith("error value on-tap ")
    assert [wire.ok("get a")[name] for name in ("on-tap", "touch")] == ["clear", True]
    wire.ok("set a on-tap=none")
    assert [wire.ok("get a")[name] for name in ("on-tap", "touch")] == [None, False]


def test_keys_make_a_line(daemon, wire):
    keys, lines = listen(daemon, "key"), listen(daemon, "line")
    names = ["x", "Escape", "A", "quotedbl", "backslash", "Tab", "EuroSign", "eacute", "BackSpace", "F1", "Return"]
    run(wire, *(f"inject key {name}" for name in names))
    assert heard(lines) == [{"type": "line", "text": 'A"\\\t€'}]
    events = heard(keys)
    assert [event["key"] for event in events] == names
    assert events[2] == {"type": "key", "key": "A", "text": "A", "repeat": False}
    assert wire.ask("inject key Retrun").startswith("error value")


def test_each_subscriber_has_its_own_idle_time(daemon, wire):
    patient, hasty = listen(daemon, "idle wake idle=1h"), listen(daemon, "idle wake idle=20ms")
    for _ in range(2):
        assert hasty.reply() == 'event {"type":"idle"}'
        wire.ok("inject key a")
        assert hasty.reply() == 'event {"type":"wake"}'
    assert heard(patient) == []


def test_a_touch_on_a_dark_screen_only_wakes_it(daemon, wire):
    listener = listen(daemon, "press tap wake")
    run(wire, "rect 0 0 9 9 id=a on-tap=clear", "power off", "inject tap 5 5")
    assert heard(listener) == [{"type": "wake"}]
    assert wire.ok("hit 5 5") == "a"
    wire.ok("inject tap 5 5")
    assert wire.ok("hit 5 5") is None


def test_display_events_carry_the_outputs(daemon, wire):
    outputs = wire.ok("info")["outputs"]
    listener = listen(daemon, "display")
    run(wire, "release", "acquire")
    assert [json.loads(listener.reply()[6:])["outputs"] for _ in range(2)] == [[], outputs]
