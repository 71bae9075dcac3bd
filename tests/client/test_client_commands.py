"""One command for each call, its flags and its exit statuses."""

import json
import re
import subprocess

import pytest
from PIL import Image
from support.harness import PATIENCE, program


def test_draws_silently_and_prints_json(daemon, scanfill):
    assert scanfill("rect", "-5", "-5", "20", "20", "fill=rgb(1, 2, 3)") == (0, "", "")
    assert scanfill("pixel", "14", "14") == (0, '"#010203"\n', "")
    assert json.loads(scanfill("info")[1])["width"] == 320


@pytest.mark.parametrize("name", ["a b", "--", "--help", "it's", '"q"', "#x", "{x}", "a\\b", "Zürich", "x fill=red"])
def test_an_argument_stays_one_value(wire, scanfill, name):
    assert scanfill("rect", "0", "0", "9", "9", f"id={name}") == (0, "", "")
    assert scanfill("set", name, "fill=blue") == (0, "", "")
    assert wire.ok("pixel 1 1") == "#0000ff"
    wire.ok(f"remove {json.dumps(name)}")


def test_a_newline_starts_no_second_command(wire, scanfill):
    assert scanfill("background", "red\nbackground blue")[0] == 1
    assert wire.ok("pixel 0 0") == "#000000"


@pytest.mark.parametrize("verb", ["nonsense", "#comment", " ", '{"cmd":"nonsense"}'])
def test_any_unknown_verb_is_refused(daemon, scanfill, verb):
    status, output, errors = scanfill(verb)
    assert (status, output) == (1, "")
    assert errors.startswith("scanfill: error ")


def test_a_refusal_names_its_cause(daemon, scanfill):
    status, _, errors = scanfill("circle", "1", "1", "1", "fill=blurple")
    assert status == 1
    assert "error value" in errors and "blurple" in errors


@pytest.mark.parametrize(
    "words, cause",
    [
        ([], "no command"),
        (["--wait"], "no command"),
        (["--loud", "sync"], "--loud"),
        (["--socket"], "needs a value"),
        (["--socket=", "sync"], "needs a path"),
        *((["--timeout", time, "sync"], f'"{time}"') for time in ("soon", "0", "-1", "nan", "inf", "5 s", "")),
        (["screenshot"], "OUT.png"),
        (["-", "file"], "no arguments"),
    ],
)
def test_wrong_usage(scanfill, words, cause):
    status, output, errors = scanfill(*words)
    assert (status, output) == (2, "")
    assert cause in errors


def test_help_and_version_need_no_daemon(scanfill):
    assert scanfill("--help")[1].startswith("usage: scanfill")
    assert re.fullmatch(r"scanfill \d+\.\d+\.\d+\n", scanfill("--version")[1])


@pytest.mark.parametrize("verb", ["sync", "-"])
def test_no_daemon(scanfill, socket_path, verb):
    status, _, errors = scanfill(verb)
    assert status == 3
    assert str(socket_path) in errors


def test_a_socket_path_is_never_cut_short(scanfill, tmp_path):
    status, _, errors = scanfill("--socket", tmp_path / ("s" * 200), "sync")
    assert status == 3
    assert "too long" in errors


def test_the_flag_overrides_the_variable(daemon, scanfill, tmp_path):
    assert scanfill("--socket", daemon.socket, "sync", env={"SCANFILL_SOCKET": str(tmp_path / "none")})[0] == 0


def test_waits_for_the_daemon(start_client, start_daemon):
    client = start_client("--wait", "pixel", "0", "0")
    with pytest.raises(subprocess.TimeoutExpired):
        client.wait(0.1)
    start_daemon()
    assert client.communicate(timeout=PATIENCE) == (b'"#000000"\n', b"")


def test_waiting_times_out(scanfill):
    assert scanfill("--wait", "--timeout", "30ms", "sync")[0] == 4


@pytest.mark.parametrize("verb", ["sync", "-"])
def test_a_silent_daemon_times_out(listener, scanfill, verb):
    assert scanfill("--timeout=0.03", verb, stdin="sync\n")[0] == 4


def test_half_a_reply_is_no_success(listener, start_client):
    client = start_client("info")
    with listener.accept()[0] as peer:
        assert peer.recv(99) == b"info\n"
        peer.sendall(b'ok {"wid')
    assert client.communicate(timeout=PATIENCE)[0] == b""
    assert client.returncode == 3


def test_lost_output_is_a_failure(daemon, scanfill):
    with open("/dev/full", "wb") as full:
        assert scanfill("info", stdout=full)[0] == 1


def test_screenshot(wire, scanfill, tmp_path):
    wire.ok("rect 10 20 30 40 fill=teal")
    expected = Image.new("RGB", (320, 240))
    expected.paste((0, 128, 128), (10, 20, 40, 60))
    assert scanfill("Screenshot", tmp_path / "a b.png") == (0, "", "")
    assert Image.open(tmp_path / "a b.png").convert("RGB").tobytes() == expected.tobytes()
    assert scanfill("screenshot", "-")[1].encode("latin-1") == (tmp_path / "a b.png").read_bytes()


def test_a_refused_screenshot_keeps_the_old_file(daemon, scanfill, tmp_path):
    old = tmp_path / "old.png"
    old.write_text("old")
    assert scanfill("screenshot", old, "nonsense=1")[0] == 1
    assert old.read_text() == "old"


def test_libc_is_its_only_shared_library():
    dynamic = subprocess.check_output(["readelf", "-d", program("scanfill")], text=True)
    needed = set(re.findall(r"\(NEEDED\).*\[(lib.*?)\.so", dynamic))
    if "libasan" in needed:
        pytest.skip("the sanitizers bring libraries of their own")
    assert needed == {"libc"}


def test_a_json_command_is_one_argument(daemon, scanfill):
    assert scanfill('{\n  "cmd": "pixel",\n  "x": 0, "y": 0\n}') == (0, '"#000000"\n', "")
