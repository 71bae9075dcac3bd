"""Time a headless 1920x1080 daemon through its socket: a small change in a large scene, and endless unnamed shapes."""

import contextlib
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from support.crowds import resident_mib, send_all, small_shapes
from support.harness import Daemon, Wire

BATCH = 100_000


@contextlib.contextmanager
def running_daemon() -> Iterator[Daemon]:
    with tempfile.TemporaryDirectory(prefix="scanfill-") as folder:
        daemon = Daemon(Path(folder) / "socket", "--size", "1920x1080", "--threads", "1")
        try:
            daemon.wait_until_listening()
            yield daemon
        finally:
            daemon.stop()


def frame_ms(wire: Wire, change: str) -> float:
    """The median time of the frames that follow a change, which has {} for a colour."""
    times = []
    for level in range(1, 32):
        send_all(wire, [change.format(f"#{level:06x}")])
        times.append(wire.ok("stats")["last_frame_ms"])
    return float(statistics.median(times))


def time_small_change() -> None:
    with running_daemon() as daemon:
        wire = daemon.connect()
        send_all(wire, (f"{shape} id=n{index}" for index, shape in enumerate(small_shapes(BATCH - 1))))
        full = frame_ms(wire, "background {}")
        small = frame_ms(wire, "rect 500 500 20 20 id=dot fill={}")
    print(f"one 20x20 node among {BATCH:,}: {small:.3f} ms, {small / full:.2%} of a full frame of {full:.2f} ms")


def time_endless_shapes() -> None:
    batch = list(small_shapes(BATCH))
    print(f"{'unnamed shapes':>14} {'ms a batch':>11} {'RSS MiB':>8} {'nodes':>8}")
    with running_daemon() as daemon:
        wire = daemon.connect()
        for sent in range(BATCH, 10 * BATCH + 1, BATCH):
            start = time.perf_counter()
            send_all(wire, batch)
            took = (time.perf_counter() - start) * 1000
            print(f"{sent:>14,} {took:>11.0f} {resident_mib(daemon):>8.0f} {wire.ok('stats')['nodes']:>8,}")


if __name__ == "__main__":
    time_small_change()
    time_endless_shapes()
