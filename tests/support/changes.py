"""A scene and a run of changes to it, for comparing a screen that is drawn by damage with a whole frame."""

import random


def scene_steps(width: int, height: int, count: int) -> list[list[str]]:
    """Batches of commands, the same every time. The first draws the scene and each later one changes a little."""
    dice = random.Random(1)

    def polygon(name: int) -> str:
        x, y, reach = dice.uniform(0, width), dice.uniform(0, height), width / 4
        points = (f"{x + dice.uniform(-reach, reach):.2f},{y + dice.uniform(-reach, reach):.2f}" for _ in range(7))
        style = dice.choice(["", "rule=evenodd", "antialias=off"])
        return f"polygon {' '.join(points)} id=p{name} fill=#{dice.getrandbits(32) | 0x80:08x} {style}"

    steps = [["background #123", *map(polygon, range(12)), "rect 0 0 30 20 id=box fill=gold z=1"]]
    for step in range(count):
        name = dice.randrange(12)
        changes: list[list[str]] = [[polygon(name)], [f"set p{name} z={step}"], [f"remove p{name}", polygon(name)], []]
        steps.append([f"set box x={step * 23.5 % width} y={step * 11 % height}", *changes[step % len(changes)]])
    return steps
