import io
import re
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageColor

import fastsolve
from fastsolve import Geometry, Puzzle, PuzzleError, draw
from fastsolve import rules as r
from fastsolve.model.board import HOLE, as_board
from fastsolve.pictures import svg
from fastsolve.pictures.lattice import lattice_of
from tests.pictures import gallery
from tests.support.corpus import records

SVG = "{http://www.w3.org/2000/svg}"


def words(svg):
    return " ".join(text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text"))


class Rendered:
    """A picture's pixels, looked up by their place in the grid."""

    def __init__(self, puzzle, board=None, marks=()):
        root = ElementTree.fromstring(draw(puzzle, board, marks=marks))
        self.origin = np.array(re.findall(r"[\d.]+", root[-1].get("transform")), float)
        self.lattice = lattice_of(puzzle.geometry)
        png = draw(puzzle, board, marks=marks, format="png")
        self.image = Image.open(io.BytesIO(png)).convert("RGB")
        self.zoom = self.image.width / float(root.get("width"))

    def _pixel(self, point):
        return tuple(((self.origin + point) * self.zoom).astype(int).tolist())

    def color(self, *cells, offset=(0, 0)):
        """The colour at the middle of a cell, or midway between two."""
        middle = np.mean([self.lattice.centre(*cell) for cell in cells], axis=0)
        return self.image.getpixel(self._pixel(middle + offset))

    def cell(self, *cell):
        middle = np.array(self.lattice.centre(*cell))
        return self.image.crop(self._pixel(middle - 19) + self._pixel(middle + 19)).tobytes()


def test_the_gallery_has_every_kind_of_rule_and_clue():
    kinds = {kind for kind in map(vars(r).get, r.__all__) if isinstance(kind, type)}
    shown = {kind for kind, *_ in gallery.CLUES + gallery.MARGIN_CLUES}
    shown |= set(map(type, gallery.RULES))
    assert shown == kinds - {r.Rule, r.Clue}


@pytest.mark.parametrize("color", [None, r.SHADED, r.UNSHADED])
def test_no_two_symbols_look_alike(color):
    clues = [kind(0, col, *rest, color=color) for col, (kind, *rest) in enumerate(gallery.CLUES)]
    picture = Rendered(Puzzle((1, len(clues) + 1), [], clues))
    assert len({picture.cell(0, col) for col in range(len(clues) + 1)}) == len(clues) + 1


@pytest.mark.parametrize("name", gallery.GEOMETRIES)
def test_each_cell_has_its_colour(name):
    picture = Rendered(gallery.on_geometry(name), gallery.BOARD)
    fills = svg.FILLS | {HOLE: svg.HOLE_FILL}
    for cell, state in np.ndenumerate(as_board(gallery.BOARD)):
        assert picture.color(cell, offset=(15, -4)) == ImageColor.getrgb(fills[state]), cell


def test_no_two_geometries_look_alike():
    grids = {
        ElementTree.tostring(ElementTree.fromstring(draw(gallery.on_geometry(name)))[-1])
        for name in gallery.GEOMETRIES
    }
    assert len(grids) == len(gallery.GEOMETRIES)


@pytest.mark.parametrize("hexagonal", [False, True])
@pytest.mark.parametrize("cell", [(1, 1), (2, 1)])
def test_a_wall_is_on_its_own_side_only(hexagonal, cell):
    around = Puzzle((4, 3), geometry=Geometry(hexagonal=hexagonal))._layout().neighbours(*cell)
    for beyond in around:
        geometry = Geometry(hexagonal=hexagonal, walls=[(cell, beyond)])
        picture = Rendered(Puzzle((4, 3), geometry=geometry))
        wall = ImageColor.getrgb(svg.WALL)
        assert [other for other in around if picture.color(cell, other) == wall] == [beyond]


def test_a_wall_on_a_twisted_seam_shows_at_both_borders():
    geometry = Geometry(horizontal="wrap-reverse", walls=[((0, -1), (0, 0))])
    picture = Rendered(Puzzle((3, 3), geometry=geometry))
    wall = ImageColor.getrgb(svg.WALL)
    assert picture.color((0, -1), (0, 0)) == picture.color((2, 2), (2, 3)) == wall
    assert picture.color((0, 2), (0, 3)) != wall


def test_a_tile_in_pieces_is_numbered():
    def tiled(*cells):
        return words(draw(Puzzle((1, 3), geometry=Geometry(tiles=[cells]))))

    assert tiled((0, 0), (0, 2)) == tiled((0, 0), (0, 1)) + " 1 1"


def test_given_cells_differ_from_deduced_ones():
    clues = [r.Area(0, 4, 2, color=r.SHADED), r.Area(0, 5, 2, color=None)]
    picture = Rendered(Puzzle("#?.????", [], clues), "##..###")
    for given in (0, 2, 4):
        assert picture.cell(0, given) != picture.cell(0, given + 1)


def test_a_board_that_overrides_a_given_shows_both():
    picture = Rendered(Puzzle("."), "#")
    assert picture.color((0, 0)) == ImageColor.getrgb(svg.PAPER)
    assert picture.color((0, 0), offset=(15, 0)) == ImageColor.getrgb(svg.FILLS[r.SHADED])


def test_every_symbol_of_a_cell_is_drawn():
    clues = [r.Letter(0, 0, "Q"), r.Area(0, 0, 77), r.Sight(0, 0, 88), r.Area(0, 0.5, 99)]
    assert words(draw(Puzzle((1, 2), [], clues))).endswith("77 Q 88 99")


def test_marks_change_their_cells_only():
    puzzle = Puzzle((2, 3))
    bare, marked = Rendered(puzzle), Rendered(puzzle, marks=[(0, 0), (0.5, 2)])
    changed = [cell for cell in np.ndindex(2, 3) if bare.color(cell) != marked.color(cell)]
    assert changed == [(0, 0), (0, 2), (1, 2)]


def test_rows_and_columns_are_numbered_beside_marks():
    assert words(draw(Puzzle((2, 3)))) == ""
    assert words(draw(Puzzle((2, 3)), marks=[(0, 0)])) == "1 2 1 2 3"


def test_the_rules_stand_above_the_grid():
    text = words(draw(gallery.every_rule()))
    pictured = r.Forbid | r.ContainsShape | r.NoBlock
    assert all(rule._sentence in text for rule in gallery.RULES if not isinstance(rule, pictured))
    assert "This pattern appears nowhere" in text and "#" not in text
    assert "No 2x2 block is all shaded." in text and "every solution" in text
    text = words(draw(gallery.every_symbol()))
    assert text.startswith("Every symbol by nobody")
    assert all(clue._sentence in text for clue in gallery.every_symbol().clues)
    for name, geometry in gallery.GEOMETRIES.items():
        text = words(draw(gallery.on_geometry(name)))
        assert all(note in text for note in geometry._sentences())


def test_a_forbidden_pattern_is_a_picture():
    patterns = ("#?#/.#.", "#.#/.#.", "#?#/.##")
    pictures = {draw(Puzzle((1, 1), [r.Forbid(pattern)]), format="png") for pattern in patterns}
    assert len(pictures) == len(patterns)


@pytest.mark.parametrize(
    "text", [gallery.MARKUP, gallery.CONTROLS, "数独 é", "x" * 100_000], ids=len
)
def test_words_stay_text(text):
    svg = draw(gallery.with_words(text))
    tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()}
    assert tags <= {"svg", "title", "rect", "g", "path", "circle", "text"}
    assert svg.isascii() and svg.replace("\n", "").isprintable() and len(svg) < 10_000
    assert draw(gallery.with_words(text), format="png").startswith(b"\x89PNG")


def test_markup_is_shown_as_it_was_written():
    assert (
        ElementTree.fromstring(draw(gallery.with_words(gallery.MARKUP)))[0].text == gallery.MARKUP
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"board": "##"}, "the board has 1 rows and 2 columns"),
        ({"marks": [(2, 0)]}, "the mark at r3c1 is outside the grid"),
        ({"marks": (0, 1)}, "a mark must be a .row, col. cell, not 0"),
        ({"marks": [(float("nan"), 0)]}, "a mark must be"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(PuzzleError, match=message):
        draw(Puzzle((2, 2)), **arguments)


def test_an_unknown_format_is_refused():
    with pytest.raises(PuzzleError, match="'svg' or 'png', not 'gif'"):
        draw(Puzzle((1, 1)), format="gif")


def test_png_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match="extra `png`"):
        draw(Puzzle((1, 1)), format="png")


def test_png_without_a_font_is_refused(monkeypatch):
    render = resvg_py.svg_to_bytes
    monkeypatch.setattr(resvg_py, "svg_to_bytes", lambda svg: render(svg, skip_system_fonts=True))
    with pytest.raises(OSError, match="needs a font"):
        draw(Puzzle((1, 1)), format="png")


def test_a_large_png_is_scaled_down():
    assert Image.open(io.BytesIO(draw(Puzzle((1, 512)), format="png"))).width == 6000


def test_puzzles_results_and_drawings_show_in_jupyter():
    puzzle = fastsolve.tapa([["3", ""], ["", ""]])
    assert puzzle._repr_svg_() == draw(puzzle)._repr_svg_() == draw(puzzle)
    assert fastsolve.solve(puzzle)._repr_svg_() == draw(puzzle, ".#/##")
    link = fastsolve.convert(puzzle, "puzzlink")
    assert fastsolve.solve(link)._repr_svg_() == draw(puzzle, ".#/##")
    unsolvable = fastsolve.tapa([["8", ""], ["", ""]])
    assert fastsolve.solve(unsolvable)._repr_svg_() == draw(unsolvable)


@pytest.mark.parametrize("name", ["insight", "tapa", "kurodoko", "yinyang", "nurikabe"])
def test_published_puzzles_are_drawn(name):
    for record in records(name)[:: 3 if name == "insight" else 40]:
        root = ElementTree.fromstring(draw(record["url"], record["solution"]))
        shaded = root.find(f".//{SVG}path[@class='shaded']").get("d")
        if record["solution"]:
            assert shaded.count("M") == "".join(record["solution"]).count("#"), record["id"]
