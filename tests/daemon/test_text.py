"""Text in a running daemon."""

import re
import time
from pathlib import Path

from support.harness import render
from support.marks import measures_memory


def test_says_what_to_install_without_a_font_and_then_finds_one(start_daemon, tmp_path):
    config = tmp_path / "fonts.conf"
    config.write_text("<fontconfig/>")
    wire = start_daemon(env={"FONTCONFIG_FILE": str(config)}).connect()
    assert re.match("error failed .*fonts-dejavu-core", wire.ask("text 0 0 Gate"))
    dejavu = "/usr/share/fonts/truetype/dejavu"
    config.write_text(f"<fontconfig><dir>{dejavu}</dir><cachedir>{tmp_path}</cachedir></fontconfig>")
    wire.ok("text 0 0 Gate")
    assert wire.screenshot().convert("L").getbbox()


@measures_memory
def test_memory_levels_off_over_100000_strings(daemon, wire):
    def kilobytes_after(numbers):
        # The letters and the sizes keep changing, so that every cache overflows.
        wire.send("".join(f"text 0 0 {n}{chr(0x4E00 + n % 9973)} id=t size={10 + n // 50 % 40}\n" for n in numbers))
        assert {wire.reply() for _ in numbers} == {"ok"}
        wire.ok("sync")
        return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{daemon.process.pid}/status").read_text())[1])

    warm = kilobytes_after(range(20_000))
    assert kilobytes_after(range(20_000, 100_000)) - warm < 6000


def test_a_clock_painted_into_a_canvas_shows_the_present(wire, tmp_path):
    wire.ok("canvas 0 0 320 240 id=c")
    wire.ok("clock 5 5 %C tz=UTC into=c")
    century = time.gmtime().tm_year // 100
    expected = render(["canvas 0 0 320 240 id=c", f"text 5 5 {century} into=c"], (320, 240), tmp_path)
    assert wire.screenshot().tobytes() == expected.tobytes()
