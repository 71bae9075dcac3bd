"""Pushes to charts and to text logs."""

import subprocess

from support.harness import program, wait_until


def test_two_clients_lose_no_value(daemon, wire):
    wire.ok("chart 0 0 300 200 id=c capacity=2000")
    feeds = [daemon.connect(), daemon.connect()]
    for parity, feed in enumerate(feeds):
        feed.send("".join(f"push c {value}\n" for value in range(parity, 2000, 2)))
    assert {feed.reply() for feed in feeds for _ in range(1000)} == {"ok"}
    assert sorted(wire.ok("get c")["values"]) == list(range(2000))


def test_a_tap_pushes(wire):
    wire.ok("chart 0 0 300 200 id=c")
    wire.ok("rect 0 0 50 50 on-tap='push c 7'")
    wire.ok("inject tap 5 5")
    wait_until(lambda: wire.ok("get c")["values"] == [7], "the push")


def test_each_word_is_a_line_whatever_it_holds(daemon, wire):
    wire.ok("text 0 0 '' id=log")
    lines = ["fill=red", "two words", "", "null", 'a="b", <c>']
    subprocess.run([program("scanfill"), "--socket", daemon.socket, "push", "log", *lines], check=True)
    wire.ok('{"cmd":"push","id":"log","value":[1,"x,y"]}')
    assert wire.ok("get log")["text"].split("\n") == [*lines, "1", "x,y"]


def test_a_log_keeps_the_last_lines_that_fit(wire):
    wire.ok("text 0 0 first id=log size=20 line-height=1.5 h=100")
    wire.ok("push log a b c")
    wire.ok("push log d")
    assert wire.ok("get log")["text"] == "b\nc\nd"


def test_a_line_pushed_to_markup_stays_text(wire):
    wire.ok("text 0 0 <b>Log</b> id=log markup=on")
    wire.ok("push log 'a<b & c'")
    assert wire.ok("get log")["text"] == "<b>Log</b>\na&lt;b &amp; c"


def test_two_clients_lose_no_line(daemon, wire):
    wire.ok("text 0 0 '' id=log")
    feeds = [daemon.connect(), daemon.connect()]
    for parity, feed in enumerate(feeds):
        feed.send("".join(f"push log {value:020}\n" for value in range(parity, 100, 2)))
    assert {feed.reply() for feed in feeds for _ in range(50)} == {"ok"}
    assert sorted(map(int, wire.ok("get log")["text"].split())) == list(range(100))
