"""Palettes of 256 colours for the corpus's photographs."""

import os
import subprocess
from pathlib import Path

from PIL import Image

PHOTOGRAPHS = ("coffee.png", "kodak_23.png", "rocket.jpg")


def palette_table(program: Path) -> str:
    corpus = os.environ.get("SCANFILL_CORPUS")
    if not corpus:
        return "palette skipped: SCANFILL_CORPUS is not set\n"
    table = f"{'256 colours':18}{'ms':>9}{'dB':>9}{'libimagequant ms':>18}{'dB':>9}{'ratio':>9}\n"
    for name in PHOTOGRAPHS:
        picture = Image.open(Path(corpus, "images", name)).convert("RGB")
        figures = subprocess.check_output([program, *map(str, picture.size)], input=picture.tobytes())
        table += f"{name:18}{figures.decode()}"
    return table
