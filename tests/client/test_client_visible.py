"""`visible`, judged by GEOS, by a depth buffer, by the screen and by librsvg."""

import io
import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from shapely.geometry import LinearRing, Polygon
from shapely.ops import unary_union
from support.pictures import data_uri, difference

WIDTH, HEIGHT = 320, 240
MESHES = ["cornell_box.obj", "cylinder_binary.stl", "spot_control_mesh.obj", "teapot.obj", "toybrick_ascii.stl"]


def on_plane(points, slope_x=0, slope_y=0, height=0):
    return np.array([(x, y, slope_x * x + slope_y * y + height) for x, y in points], float)


def square(left, top, size):
    return [(left, top), (left + size, top), (left + size, top + size), (left, top + size)]


def sticks():
    """Each lies over the next."""
    corners = np.array([(60, 200), (260, 200), (160, 40)], float)
    faces = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0)):
        along = (end - start) * 0.15
        across = np.array([-along[1], along[0]]) * 0.4
        low, high = start - along, end + along
        faces.append(np.array([(*low - across, 0), (*high - across, 9), (*high + across, 9), (*low + across, 0)]))
    return faces


def draw(wire, faces):
    """The colour of a face is its number, from 1."""
    wire.ok("group id=solid depth=on")
    for number, face in enumerate(faces, 1):
        points = " ".join(",".join(map(repr, point)) for point in face.tolist())
        wire.ok(f"face {points} parent=solid fill=#{number:06x}")


def windings(rings, nudge):
    """At each pixel's centre, moved a little so that it is on no edge."""
    x, y = np.arange(WIDTH) + 0.5 + nudge[0], np.arange(HEIGHT) + 0.5 + nudge[1]
    points = np.concatenate(rings)
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    window = np.s_[slice(*np.searchsorted(y, [top, bottom])), slice(*np.searchsorted(x, [left, right]))]
    x, y = np.meshgrid(x[window[1]], y[window[0]])
    count = np.zeros(x.shape, int)
    for ring in rings:
        for (x0, y0), (x1, y1) in zip(ring, [*ring[1:], ring[0]]):
            side = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
            count += ((y0 <= y) & (y < y1) & (side > 0)).astype(int) - ((y1 <= y) & (y < y0) & (side < 0))
    return window, count, x, y


def depth_buffer(faces, nudge=(0.00137, 0.00291)):
    depths, picture = np.full((HEIGHT, WIDTH), -np.inf), np.zeros((HEIGHT, WIDTH), int)
    for number, face in enumerate(faces, 1):
        plane = np.linalg.lstsq(np.c_[face[:, :2], np.ones(len(face))], face[:, 2], rcond=None)[0]
        window, count, x, y = windings([face[:, :2]], nudge)
        depth = plane[0] * x + plane[1] * y + plane[2]
        wins = (count != 0) & (depth > depths[window] - 1e-9)
        depths[window][wins], picture[window][wins] = depth[wins], number
    return picture


def filled(seen, nudge=(0.00137, 0.00291)):
    picture, cover = np.zeros((HEIGHT, WIDTH), int), np.zeros((HEIGHT, WIDTH), int)
    for face in seen:
        window, count, _, _ = windings(face["rings"], nudge)
        cover[window] += abs(count)
        picture[window][count == 1] = int(face["fill"][1:], 16)
    assert cover.max() <= 1
    return picture


def signed_area(ring):
    return Polygon(ring).area * (1 if LinearRing(ring).is_ccw else -1)


def area(seen):
    return sum(signed_area(ring) for face in seen for ring in face["rings"])


def assert_no_overlap(seen):
    regions = []
    for face in seen:
        region = Polygon()
        for ring in sorted(face["rings"], key=lambda ring: -Polygon(ring).area):
            part = Polygon(ring).buffer(0)
            region = region.union(part) if signed_area(ring) > 0 else region.difference(part)
        # A hair's gap between neighbours keeps GEOS clear of its own trouble with edges that almost coincide.
        regions.append(region.buffer(-1e-7, join_style=2))
    assert unary_union(regions).area == pytest.approx(area(seen), rel=1e-6)


def assert_matches_screen(wire, seen):
    """Wherever a pixel's neighbourhood is of one colour, as the screen blends at edges."""
    screen = np.asarray(wire.screenshot(), int) @ [65536, 256, 1]
    samples = np.array([filled(seen, (x, y)) for x in (-0.503, 0.001, 0.507) for y in (-0.509, 0.002, 0.501)])
    plain = (samples == samples[0]).all(axis=0) & (samples[0] != 0)
    assert plain.sum() > 1000
    assert (screen != samples[0])[plain].mean() < 0.01


def check(wire, faces):
    draw(wire, faces)
    seen = wire.ok("visible solid")
    assert (filled(seen) == depth_buffer(faces)).all()
    assert_no_overlap(seen)
    return seen


def corpus_mesh(name):
    path = Path(os.environ.get("SCANFILL_CORPUS", "")) / "meshes" / name
    if not path.exists():
        pytest.skip("$SCANFILL_CORPUS holds no meshes")
    return path


def triangles_of(path):
    content = path.read_bytes()
    if "binary" in path.name:
        return np.frombuffer(content, [("normal", "<3f4"), ("points", "<(3,3)f4"), ("spare", "<u2")], -1, 84)["points"]
    lines = [line.split() for line in content.decode().splitlines() if line.strip()]
    points = np.array([line[1:4] for line in lines if line[0] in ("v", "vertex")], float)
    if path.suffix == ".stl":
        return points.reshape(-1, 3, 3)
    triangles, defined = [], 0
    for line in lines:
        defined += line[0] == "v"
        if line[0] == "f":
            ring = [n - 1 if n > 0 else n + defined for n in (int(word.split("/")[0]) for word in line[1:])]
            triangles += [points[[ring[0], one, other]] for one, other in zip(ring[1:], ring[2:])]
    return np.array(triangles)


@pytest.mark.parametrize("seed", range(12))
def test_random_faces_that_cross_themselves_and_pierce_each_other(wire, seed):
    random = np.random.default_rng(seed)
    outlines = [random.uniform(0, (WIDTH, HEIGHT), (random.integers(3, 8), 2)) for _ in range(4 + 3 * seed)]
    slopes = random.uniform(-1, 1, (len(outlines), 2))
    faces = [on_plane(points, *slope, -slope @ points[0]) for points, slope in zip(outlines, slopes)]
    assert_matches_screen(wire, check(wire, faces))


@pytest.mark.parametrize("seed", range(30))
def test_faces_on_a_grid_share_edges_and_planes(wire, seed):
    random = np.random.default_rng(seed)
    outlines = [random.integers(0, 6, (3, 2)) * 45 for _ in range(25)]
    check(wire, [on_plane(points, *random.integers(-1, 2, 2), 45 * random.integers(2)) for points in outlines])


def test_a_cycle_ends_with_each_stick_in_two_parts(wire):
    seen = check(wire, sticks())
    assert [(face["face"], len(face["rings"])) for face in seen] == [(0, 2), (1, 2), (2, 2)]
    assert area(seen) == pytest.approx(unary_union([Polygon(face) for face in sticks()]).area, rel=1e-9)
    assert_matches_screen(wire, seen)


def test_a_backdrop_is_one_ring_with_a_hole_for_each_face_before_it(wire):
    tiles = [on_plane(square(4 + 7 * x, 4 + 7 * y, 3), height=500) for x in range(30) for y in range(30)]
    draw(wire, [on_plane(square(0, 0, 230), slope_x=1), *tiles])
    rings = wire.ok("visible solid")[0]["rings"]
    assert sorted(map(signed_area, rings)) == pytest.approx([-9] * 900 + [230 * 230])
    assert {len(ring) for ring in rings} == {4}


def test_hidden_and_edge_on_faces_are_left_out(wire):
    edge_on = np.array([(0, 0, 5), (50, 50, 5), (20, 20, 90)], float)
    draw(wire, [on_plane(square(10, 10, 20)), edge_on, on_plane(square(10, 10, 20))])
    assert [face["face"] for face in wire.ok("visible solid")] == [2]


def test_rings_are_in_the_scene_and_stay_clockwise_in_a_mirror(wire):
    draw(wire, [on_plane(square(10, 10, 20))])
    wire.ok("set solid origin=0,0 scale=-2,1 translate=100,5")
    [ring] = wire.ok("visible solid")[0]["rings"]
    assert sorted(ring) == [[40, 15], [40, 35], [80, 15], [80, 35]]
    assert signed_area(ring) == 800


@pytest.mark.parametrize("name", MESHES)
def test_the_triangles_of_a_mesh_match_a_depth_buffer(wire, name):
    turned = triangles_of(corpus_mesh(name)) @ np.linalg.qr(np.random.default_rng(5).normal(size=(3, 3)))[0]
    turned -= turned.min(axis=(0, 1))
    check(wire, turned * (230 / turned.max()))


@pytest.mark.parametrize("view", ["", "yaw=30 pitch=25 fov=40"])
@pytest.mark.parametrize("name", MESHES)
def test_a_mesh_matches_the_screen(wire, name, view):
    wire.ok(f"mesh 0 0 {WIDTH} {HEIGHT} {data_uri(corpus_mesh(name).read_bytes())} id=solid {view}")
    seen = wire.ok("visible solid")
    assert_no_overlap(seen)
    assert_matches_screen(wire, seen)


def test_refusals_name_their_cause(wire):
    wire.ok("group id=flat")
    assert wire.ask("visible nothing").startswith("error not-found")
    assert wire.ask("visible flat").startswith('error value "flat" has no faces')
    tangle = np.random.default_rng(1).uniform(0, 200, (8000, 2))
    draw(wire, [on_plane(tangle)])
    assert wire.ask("visible solid").startswith("error limit")


@pytest.mark.parametrize("words", ["visible solid --svg {}", "--svg {} visible solid", "visible --svg={} solid"])
def test_the_svg_renders_to_the_same_picture(wire, scanfill, tmp_path, words):
    faces = [on_plane(square(20, 10, 220), height=-1), *sticks()]
    draw(wire, faces)
    svg = tmp_path / "art.svg"
    assert scanfill(*words.format(svg).split()) == (0, "", "")
    left, top, width, height = map(float, ElementTree.parse(svg).getroot().get("viewBox").split())
    points = np.concatenate(faces)[:, :2]
    assert [left, top, left + width, top + height] == pytest.approx([*points.min(axis=0), *points.max(axis=0)])

    wire.ok(f"face 0,0,-2 {WIDTH},0,-2 {WIDTH},{HEIGHT},-2 0,{HEIGHT},-2 parent=solid fill=black")
    scanfill(*words.format(svg).split())
    rendered = Image.open(io.BytesIO(subprocess.check_output(["rsvg-convert", svg])))
    expected = Image.fromarray(np.uint8(depth_buffer(faces)[..., None] * [0, 0, 1]))
    assert (difference(rendered, expected) > 0).any(axis=2).mean() < 0.001


def test_ids_stay_text_in_the_svg_and_alpha_is_kept(wire, scanfill):
    name = '"/><script>&amp;]]\\é'
    wire.ok("group id=solid depth=on")
    assert ElementTree.fromstring(scanfill("visible", "solid", "--svg", "-")[1]).get("viewBox") == "0 0 1 1"
    wire.ok(f"face 0,0,0 9,0,0 0,9,0 parent=solid fill=#ff000033 id={json.dumps(name)}")
    [path] = ElementTree.fromstring(scanfill("visible", "solid", "--svg", "-")[1].encode("latin-1"))
    assert (path.get("data-face"), path.get("fill"), float(path.get("fill-opacity"))) == (name, "#ff0000", 0.2)
    assert json.loads(scanfill("visible", "solid")[1].encode("latin-1"))[0]["face"] == name


def test_a_refusal_or_wrong_usage_keeps_the_old_file(daemon, scanfill, tmp_path):
    svg = tmp_path / "art.svg"
    svg.write_text("old")
    assert scanfill("visible", "nothing", "--svg", svg)[0] == 1
    assert scanfill("visible", "root", "--svg")[0] == 2
    assert scanfill("--svg", svg, "list")[0] == 2
    assert svg.read_text() == "old"
