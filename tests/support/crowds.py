"""Sends a daemon many shapes, and reads what they cost it."""

import itertools
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from support.harness import Daemon, Wire


def small_shapes(count: int, size: tuple[int, int] = (1900, 1060)) -> Iterator[str]:
    """Seeded, unnamed 20x20 squares whose top left corners lie within `size`."""
    dice = random.Random(1)
    for _ in range(count):
        yield f"rect {dice.randrange(size[0])} {dice.randrange(size[1])} 20 20 fill=#{dice.getrandbits(24):06x}"


def send_all(wire: Wire, commands: Iterable[str]) -> None:
    """Pipeline commands that must succeed, and wait until they are on the screen."""
    lines = list(itertools.chain(commands, ["sync"]))
    wire.send("\n".join(lines) + "\n")
    assert {wire.reply() for _ in lines} == {"ok"}


def resident_mib(daemon: Daemon, peak: bool = False) -> float:
    field = "VmHWM:" if peak else "VmRSS:"
    return int(Path(f"/proc/{daemon.process.pid}/status").read_text().split(field)[1].split()[0]) / 1024
