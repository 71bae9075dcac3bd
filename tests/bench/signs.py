"""Scenes of text and photos. Each function writes the pictures that it needs into a folder, and yields its commands."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from PIL import Image

from scenes import HEIGHT, WIDTH

WORDS = """the next train to Harbour Street leaves from platform 4 at 10:25, and calls at every station. Please keep
your luggage with you; Coffee, fresh juice or a quick breakfast is served in Hall B until 11:30""".split()


def photo(rng: Random, folder: Path, name: str, width: int, height: int) -> str:
    """Smooth patches of colour with grain, so that no two tiles are alike. It is made at the size shown."""
    patches = Image.frombytes("RGB", (8, 5), rng.randbytes(8 * 5 * 3)).resize((width, height), Image.BICUBIC)
    grain = Image.frombytes("RGB", (width, height), rng.randbytes(width * height * 3))
    Image.blend(patches, grain, 0.05).save(folder / f"{name}.png", compress_level=1)
    return f"{name}.png"


def text_page(rng: Random, _: Path) -> Iterator[str]:
    """About 6,000 characters at the default size."""
    yield "background #202020"
    for top in range(4, HEIGHT - 28, 28):
        yield f'text 16 {top} "{" ".join(rng.choices(WORDS, k=60))[:155]}" fill=#f0f0e0'


def photos(rng: Random, folder: Path) -> Iterator[str]:
    yield f"image 0 0 {photo(rng, folder, 'backdrop', WIDTH, HEIGHT)}"
    for number, look in enumerate(["", "", "rotate=-6", "", "opacity=0.6", ""]):
        row, column = divmod(number, 3)
        card = photo(rng, folder, f"card-{number}", 520, 390)
        yield f"image {90 + 610 * column} {100 + 490 * row} {card} radius=24 {look}"


def fade(rng: Random, folder: Path) -> Iterator[str]:
    yield f"image 0 0 {photo(rng, folder, 'leaving', WIDTH, HEIGHT)}"
    yield f"image 0 0 {photo(rng, folder, 'arriving', WIDTH, HEIGHT)} opacity=0.4"


SIGNS: dict[str, Callable[[Random, Path], Iterator[str]]] = {"text-page": text_page, "photos": photos, "fade": fade}


def write_sign(name: str, seed: int, folder: Path) -> Path:
    scene = folder / f"{name}.scene"
    scene.write_text("\n".join([*SIGNS[name](Random(f"{name} {seed}"), folder), ""]))
    return scene
