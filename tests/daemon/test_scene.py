"""Large scenes and transactions, as clients see them."""

import threading

from support.crowds import resident_mib, send_all, small_shapes
from support.harness import render


def written_by(wire, *commands):
    before = wire.ok("stats")["pixels_written"]
    for command in (*commands, "sync"):
        wire.ok(command)
    return wire.ok("stats")["pixels_written"] - before


def test_one_node_among_many_costs_only_its_own_pixels(start_daemon):
    wire = start_daemon("--size", "1920x1080").connect()
    send_all(wire, (f"{shape} id=n{index}" for index, shape in enumerate(small_shapes(100_000))))
    for fill in ("red", "lime", "blue"):  # until both buffers have caught up
        written_by(wire, f"rect 500 500 20 20 id=dot fill={fill}")
    assert 20 * 20 <= written_by(wire, "set dot fill=white") <= 16_384
    assert wire.ok("pixel 510 510") == "#ffffff"
    assert written_by(wire, "rect 500 500 20 20 id=dot fill=white") == 0
    assert wire.ok("hit 510 510") == "dot"
    assert len(wire.ok("dump")) > 100_000


def test_a_feed_that_resends_everything_unchanged_writes_nothing(wire):
    feed = ["begin replace=root", "background navy", "circle 50 50 20", "group id=g", "rect 9 9 9 9 parent=g", "commit"]
    assert written_by(wire, *feed) > 0
    assert written_by(wire, *feed) == 0


def test_no_frame_shows_half_a_transaction(daemon):
    writer, watcher, done = daemon.connect(), daemon.connect(), threading.Event()

    def repaint():
        level = 0
        while not done.is_set():
            level += 1
            writer.ok("begin")
            for stripe in range(8):
                writer.ok(f"rect {stripe * 40} 0 40 240 id=s{stripe} fill=#{level:06x}")
            writer.ok("commit")

    thread = threading.Thread(target=repaint)
    thread.start()
    seen = set()
    try:
        while len(seen) < 20 and thread.is_alive():
            watcher.ok(f"rect -9 -9 1 1 id=other z={len(seen)}")  # so that some commits are replayed
            colours = watcher.screenshot().getcolors()
            assert len(colours) == 1
            seen.add(colours[0])
    finally:
        done.set()
        thread.join()
    assert len(seen) == 20


def test_a_client_stuck_in_a_transaction_delays_nobody_and_leaves_nothing(daemon):
    stuck, other = daemon.connect(), daemon.connect()
    stuck.ok("begin replace=root")
    stuck.ok("rect 0 0 320 240 fill=red")
    other.ok("rect 0 0 9 9 fill=lime")
    assert (other.ok("pixel 0 0"), other.ok("pixel 99 99")) == ("#00ff00", "#000000")
    stuck.close()
    assert (other.ok("pixel 0 0"), other.ok("pixel 99 99")) == ("#00ff00", "#000000")


def test_two_clients_paint_one_large_canvas_without_loss(daemon, tmp_path):
    daemon.connect().ok("canvas 0 0 1000 1000 id=c")
    stripe = "path 'M{} 0 h1 v240 h-1 z M900 900 h9 v9 z' fill=red into=c"  # its box is large enough for a worker
    scripts = [[stripe.format(x) for x in range(start, 320, 4)] for start in (0, 2)]
    threads = [threading.Thread(target=send_all, args=(daemon.connect(), script)) for script in scripts]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    expected = render([f"rect {x} 0 1 240 fill=red" for x in range(0, 320, 2)], (320, 240), tmp_path)
    assert daemon.connect().screenshot().tobytes() == expected.tobytes()


def test_memory_levels_off_under_endless_unnamed_shapes(daemon, wire):
    wire.ok("rect 0 230 9 9 fill=teal")
    batch, memory = list(small_shapes(100_000, (300, 200))), []
    for _ in range(11):
        send_all(wire, batch)
        assert wire.ok("stats")["nodes"] <= 131_073
        memory.append(resident_mib(daemon, peak=True))
    # Kept as nodes, the shapes would take 2.2 times as much at the end as after five batches.
    assert memory[-1] < 1.5 * memory[4]
    assert wire.ok("pixel 4 234") == "#008080"
