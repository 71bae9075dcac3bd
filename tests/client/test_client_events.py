"""`scanfill events` and `scanfill wait`."""

import json
import select

from support.harness import wait_until


def tap_until_heard(wire, client):
    def heard():
        wire.ok("inject tap 7 8")
        return select.select([client.stdout], [], [], 0)[0]

    wait_until(heard, "the client to print an event")
    return json.loads(client.stdout.readline())


def test_events_prints_each_at_once_and_ends_with_the_daemon(daemon, wire, start_client):
    client = start_client("events", "tap", "swipe")
    assert tap_until_heard(wire, client) == {"type": "tap", "id": None, "x": 7, "y": 8}
    assert client.poll() is None
    daemon.stop()
    client.communicate()
    assert client.returncode == 3


def test_wait_prints_one_event(wire, start_client):
    client = start_client("wait")
    assert tap_until_heard(wire, client)["type"] == "press"
    assert (client.stdout.read(), client.wait()) == (b"", 0)


def test_wait_for_an_idle_time(daemon, scanfill):
    assert scanfill("wait", "idle", "idle=20ms") == (0, '{"type":"idle"}\n', "")


def test_wait_times_out(daemon, scanfill):
    assert scanfill("--timeout", "50ms", "wait", "tap")[:2] == (4, "")


def test_an_unknown_type_is_refused(daemon, scanfill):
    status, _, errors = scanfill("events", "tapp")
    assert status == 1
    assert 'did you mean "tap"?' in errors


def test_a_stream_prints_events_and_keeps_count_of_its_lines(daemon, scanfill):
    status, output, errors = scanfill("-", stdin="subscribe tap\ninject tap 1 2\nremove nothing\n")
    assert (status, json.loads(output)["type"]) == (1, "tap")
    assert errors.startswith("scanfill: line 3: ")
