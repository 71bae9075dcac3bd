"""`scanfill -`"""

import re
import subprocess

import pytest
from support.harness import PATIENCE


def refused_lines(errors):
    return [int(number) for number in re.findall(r"^scanfill: line (\d+): error ", errors, re.MULTILINE)]


@pytest.mark.parametrize("start, newline", [("", "\n"), ("\ufeff", "\r\n")])
def test_errors_carry_line_numbers_and_the_rest_runs(daemon, scanfill, start, newline):
    lines = ["# a sign", "", "nonsense", " \t", "background red", "  # note", "rect 1", "pixel 0 0"]
    status, output, errors = scanfill("-", stdin=start + newline.join(lines))
    assert (status, output, refused_lines(errors)) == (1, '"#ff0000"\n', [3, 7])


def test_empty_input(daemon, scanfill):
    assert scanfill("-") == (0, "", "")


def test_long_lines_keep_the_count(daemon, scanfill):
    padding = " " * 300_000
    lines = [f"#{padding}nonsense", padding, f"{padding}background{padding}blue", f"{padding}# x", "oops", "pixel 0 0"]
    status, output, errors = scanfill("-", stdin="\n".join(lines))
    assert (status, output, refused_lines(errors)) == (1, '"#0000ff"\n', [5])


def test_a_line_over_the_limit_costs_one_error(daemon, scanfill):
    status, output, errors = scanfill("-", stdin=f"sync\npolygon {'1,1 ' * (17 << 20)}\npixel 0 0\n")
    assert (status, output, refused_lines(errors)) == (1, '"#000000"\n', [2])
    assert "error limit" in errors


def test_more_than_the_socket_holds_goes_both_ways(daemon, scanfill):
    count = 60_000
    status, _, errors = scanfill("-", stdin="rect 0 0 1 1 id=a\nremove nobody\n" * count)
    assert (status, refused_lines(errors)) == (1, list(range(2, 2 * count + 1, 2)))


def test_does_not_wait_for_replies(listener, start_client):
    client = start_client("-")
    client.stdin.write(b"one\ntwo\n")
    client.stdin.flush()
    with listener.accept()[0] as peer, peer.makefile("rb") as lines:
        peer.settimeout(PATIENCE)
        assert [lines.readline(), lines.readline()] == [b"one\n", b"two\n"]
        peer.sendall(b'ok 1\nevent {"type":"tap"}\nerror value no\n')
        assert client.communicate(timeout=PATIENCE) == (b'1\n{"type":"tap"}\n', b"scanfill: line 2: error value no\n")


def test_a_pause_in_the_feed_is_no_timeout(listener, start_client):
    client = start_client("--timeout", "20ms", "-")
    with pytest.raises(subprocess.TimeoutExpired):
        client.wait(0.2)
    assert client.communicate(timeout=PATIENCE) == (b"", b"")
    assert client.returncode == 0


def test_answers_a_live_feed_and_ends_with_the_daemon(daemon, start_client):
    client = start_client("-")
    client.stdin.write(b"pixel 0 0\n")
    client.stdin.flush()
    assert client.stdout.readline() == b'"#000000"\n'
    daemon.stop()
    assert client.wait(PATIENCE) == 3


@pytest.mark.parametrize("begin, commit", [("Begin", "commit"), ('{"cmd": "begin"}', '{"cmd": "commit"}')])
def test_an_unfinished_transaction_is_a_refusal(wire, scanfill, begin, commit):
    finished = f"{begin}\nbackground blue\n{commit}\n"
    assert scanfill("-", stdin=finished) == (0, "", "")
    status, _, errors = scanfill("-", stdin=f"{finished}{begin}\nbackground red")
    assert (status, refused_lines(errors), wire.ok("pixel 0 0")) == (1, [4], "#0000ff")
