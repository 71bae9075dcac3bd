"""Meshes come by the same way as pictures."""

import subprocess

from support.harness import PATIENCE, program, wait_until

# Seen from the front it is a square, and from the side nothing.
SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"


def test_a_mesh_turns_without_its_file(start_daemon, tmp_path):
    daemon = start_daemon("--asset-dir", str(tmp_path))
    wire = daemon.connect()
    (tmp_path / "a.obj").write_text(SQUARE)
    wire.ok(f"mesh 0 0 40 40 {tmp_path}/a.obj id=m fill=red shade=none")
    (tmp_path / "a.obj").unlink()
    assert wire.ok("pixel 20 20") == "#ff0000"
    assert wire.ok("hit 20 20") == "m"
    assert wire.ok("hit 2 2") is None
    wire.ok("animate m yaw=90 duration=50ms")
    wait_until(lambda: wire.ok("pixel 20 20") == "#000000", "the square to be edge on")
    wire.ok("set m yaw=180")
    assert wire.ok("pixel 20 20") == "#ff0000"


def test_the_client_sends_a_local_mesh(start_daemon, tmp_path):
    daemon = start_daemon()
    (tmp_path / "a.obj").write_text(SQUARE)
    words = "mesh", "0", "0", "40", "40", "a.obj", "fill=blue", "shade=none"
    subprocess.run([program("scanfill"), "--socket", daemon.socket, *words], cwd=tmp_path, timeout=PATIENCE, check=True)
    assert daemon.connect().ok("pixel 20 20") == "#0000ff"
