"""`scanfill load` and `scanfill dump`"""

import re

import pytest
from support.harness import PATIENCE, render

EARLIER = """background maroon
view 100 100
set root opacity=0.9 translate=3,0
rect 0 0 50 50 fill=blue id=b
rect 20 20 50 50 fill=lime id=a
circle 80 80 10
group id=panel translate=5,5
rect 60 0 30 30 fill=gold id=old parent=panel
canvas 0 0 90 90 id=pad
rect 0 70 20 20 fill=#ffffff80 into=pad
"""
LATER = [
    "rect 10 10 90 90 fill=red id=a",
    "rect 50 50 90 90 fill=teal id=b",
    "group id=panel",
    "canvas 0 0 90 90 id=pad",
    "rect 0 0 20 20 fill=#ffffff80 into=pad",
]


@pytest.fixture
def earlier(wire, scanfill):
    assert scanfill("-", stdin=EARLIER) == (0, "", "")
    return wire.screenshot()


@pytest.mark.parametrize(
    "lines",
    [
        [],
        LATER,
        ["rect 0 0 9 9 id=old", "background navy", "view 160 120"],
        ["BEGIN", *LATER, "commit", "sync"],
        ['{"cmd":"begin","replace":"root"}', *LATER, '{ "cmd" : "commit" }'],
        ["circle 200 99 50", "begin replace=root", *LATER, "commit"],
        [*LATER, "begin", "background white", "abort", '{"id":"begin","cmd":"circle","x":200,"y":99,"r":9}'],
    ],
)
def test_a_load_looks_like_a_render(earlier, wire, scanfill, tmp_path, lines):
    file = tmp_path / "saved on windows.scene"
    file.write_bytes("\r\n".join(["\ufeff# a sign", "", *lines]).encode())
    assert scanfill("load", file) == (0, "", "")
    assert wire.screenshot() == render(lines, (320, 240), tmp_path)


def test_a_group_is_loaded_alone(earlier, wire, scanfill, tmp_path):
    assert scanfill("load", "-", "parent=panel", stdin="circle 70 40 9") == (0, "", "")
    expected = [line if "id=old" not in line else "circle 70 40 9 parent=panel" for line in EARLIER.splitlines()]
    assert wire.screenshot() == render(expected, (320, 240), tmp_path)


@pytest.mark.parametrize(
    "text, wrong_lines",
    [
        ("background white\n\nrect 1\n# note\nnonsense", [3, 5]),
        ("background white\nbegin\nrect 0 0 9 9", [2]),
        ("background white\ncommit", [2]),
        ("begin\nbegin\ncommit", [2]),
        ("group id=g\nbegin replace=g\ncommit", [2]),
    ],
)
def test_a_wrong_file_changes_nothing(earlier, wire, scanfill, text, wrong_lines):
    status, _, errors = scanfill("load", "-", stdin=text)
    assert (status, [int(re.match(r"-:(\d+): ", line)[1]) for line in errors.splitlines()]) == (1, wrong_lines)
    assert wire.screenshot() == earlier


def test_nothing_runs_without_the_group_or_the_file(earlier, wire, scanfill, tmp_path):
    status, _, errors = scanfill("load", "-", "parent=nowhere", stdin="background white")
    assert status == 1 and "nowhere" in errors
    status, _, errors = scanfill("load", tmp_path / "absent")
    assert status == 1 and "absent: No such file" in errors
    assert wire.screenshot() == earlier


@pytest.mark.parametrize("words", [[], ["a", "b"], ["a", "parent="], ["a", "parent=b", "c"]])
def test_wrong_usage(scanfill, words):
    assert scanfill("load", *words)[0] == 2


def test_a_file_larger_than_the_socket_holds(wire, scanfill):
    text = "".join(f"rect 0 0 1 1 id=n{number} fill=#{number:06x}\n" for number in range(0x10000))
    assert scanfill("load", "-", stdin=text) == (0, "", "")
    assert wire.ok("pixel 0 0") == "#00ffff"


def test_a_dump_loads_as_the_same_scene(earlier, wire, scanfill):
    wire.ok('path "M 0 0 L 9 9" stroke="rgb(1 2 3)"')
    picture = wire.screenshot()
    status, dump, _ = scanfill("dump")
    assert (status, dump.splitlines()) == (0, wire.ok("dump"))
    assert scanfill("load", "-", stdin="background white")[0] == 0
    assert scanfill("load", "-", stdin=dump) == (0, "", "")
    assert (wire.screenshot(), scanfill("dump")[1]) == (picture, dump)


def test_loading_a_file_again_redraws_nothing_and_adds_nothing_to_a_dump(wire, scanfill):
    text = "rect 0 0 9 9 id=a\ncircle 50 50 9"
    scanfill("-", stdin=text + "\nsync")
    before = wire.ok("dump"), wire.ok("stats")["pixels_written"]
    assert scanfill("load", "-", stdin=text) == (0, "", "")
    wire.ok("sync")
    assert (wire.ok("dump"), wire.ok("stats")["pixels_written"]) == before


def test_a_dump_loses_its_json_escapes(listener, start_client):
    client = start_client("dump")
    with listener.accept()[0] as peer:
        peer.sendall(rb'ok ["a \"b\\\\\", c\"","d\\"]' + b"\n")
        assert client.communicate(timeout=PATIENCE) == (b'a "b\\\\", c"\nd\\\n', b"")
