"""Loading, saving and drawing."""

import gzip
import io
import struct
from pathlib import Path

import pytest

import lifeleap
from lifeleap import FormatWarning, Pattern, catalog, load
from lifeleap.render import Animation, Picture, Plot

GLIDER = Pattern("bo$2bo$3o!")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.rle.gz", "é.mc.gz"])
def test_round_trip(name: str) -> None:
    pattern = load("pulsar", rule="highlife").shift(-(10**20), 7).with_generation(10**30)
    pattern.save(name)
    assert Path(name).read_bytes().startswith(b"\x1f\x8b") == name.endswith(".gz")
    with open(name, "rb") as file:
        for loaded in load(name), load(Path(name)), load(file):
            assert loaded == pattern
            assert (loaded.rule, loaded.generation) == ("B36/S23", 10**30)
            assert (loaded.name, loaded.comments) == (pattern.name, pattern.comments)


def test_text() -> None:
    assert Pattern(str(GLIDER)) == Pattern(GLIDER.to_text("mc")) == GLIDER
    assert Pattern(gzip.compress(b"bo$2bo$3o!")) == load(io.StringIO("bo$2bo$3o!")) == GLIDER
    GLIDER.save("a.txt", format="macrocell")
    assert Path("a.txt").read_text().startswith("[M2]")


def test_names_and_apgcodes() -> None:
    assert load("Gosper glider gun") == catalog.get("gosper-gun")
    assert load("xq4_153") == load("3o$2bo$bo!")
    assert catalog.entry("gosper-gun").year == 1970
    assert all(load(entry.name) == entry.pattern for entry in catalog.entries())


def test_a_file_wins_over_a_name_but_a_folder_does_not() -> None:
    Path("block").write_text("3o!")
    Path("glider").mkdir()
    assert load("block").population == 3
    assert load("glider") == GLIDER


def test_errors_name_the_cause() -> None:
    with pytest.raises(FileNotFoundError, match="did you mean gosper-gun"):
        load("gosper-gnu")
    for path in "./glider", "glider.rle", Path("glider"):
        with pytest.raises(FileNotFoundError, match="glider"):
            load(path)
    with pytest.raises(FileNotFoundError, match="missing"):
        GLIDER.save("missing/a.rle")
    Path("bad.mc").write_text("[M2]\n*$\n5 1 0 0 0\n")
    with pytest.raises(ValueError, match=r"bad\.mc: line 3"):
        load("bad.mc")


def test_a_failed_save_keeps_the_old_file() -> None:
    GLIDER.save("a.rle")
    with pytest.raises(ValueError, match="macrocell"):
        load("gosper-gun").advance(10**20).save("a.rle")
    assert load("a.rle") == GLIDER


def test_warnings_point_at_the_caller() -> None:
    with pytest.warns(FormatWarning) as caught:
        assert Pattern("bo$2bo$3o") == GLIDER
    with pytest.warns(FormatWarning, match=r"a\.cells: .*rule") as more:
        GLIDER.with_rule("highlife").save("a.cells")
    assert [warning.filename for warning in [*caught, *more]] == [__file__] * 2


def png_size(png: bytes) -> tuple[int, int]:
    assert png.startswith(b"\x89PNG")
    return struct.unpack(">II", png[16:24])


def test_patterns_draw_themselves() -> None:
    huge = load("gosper-gun").advance(10**30)
    assert GLIDER._repr_svg_().startswith("<svg")
    assert huge._repr_svg_() is None
    for pattern in GLIDER, huge, Pattern():
        assert pattern._repr_png_() == Picture(pattern).encode()
    assert lifeleap.render.text(GLIDER, 3, 2) == " ▀▄\n▀▀▀\n"


def test_picture_options() -> None:
    assert png_size(Picture(GLIDER, size=(90, 50)).encode()) == (90, 50)
    assert png_size(Picture(GLIDER, region=(0, 0, 4, 2), cell_size=10).encode()) == (50, 30)
    options = [{}, {"grid": True}, {"theme": "dark"}]
    assert len({Picture(GLIDER, **chosen).encode() for chosen in options}) == 3
    Picture(GLIDER).save(Path("a.SVG"))
    assert Path("a.SVG").read_bytes() == Picture(GLIDER).encode("svg")
    with pytest.raises(ValueError, match="png"):
        Picture(GLIDER).save("a.jpg")


def test_animation() -> None:
    animation = Animation((GLIDER.advance(n) for n in range(4)), frame_time=0.25, follow=(1, 1))
    animation.save("a.gif")
    assert Path("a.gif").read_bytes() == animation.encode()
    assert animation.encode() != Animation(animation.frames, frame_time=0.25).encode()
    assert animation.encode() != Animation(animation.frames, follow=(1, 1)).encode()
    assert "image/gif" in animation._repr_html_()
    with pytest.raises(ValueError, match="gif"):
        animation.save("a.png")


def test_plot() -> None:
    plot = Plot(((10**n, 7**n) for n in range(40)), title="Growth", size=(500, 300))
    assert png_size(plot.encode()) == (500, 300)
    assert "Growth" in plot._repr_svg_()
    options = [{}, {"log_population": True}, {"log_generation": True}, {"theme": "dark"}]
    assert len({Plot(plot.points, **chosen).encode("svg") for chosen in options}) == 4


def test_a_file_that_could_mean_two_things_is_settled_by_its_format() -> None:
    text = "0,1\n1,1\n"
    with pytest.raises(ValueError, match="rows of cells or a list of coordinates"):
        Pattern(text)
    assert Pattern(text, input_format="coordinates") == Pattern.from_cells([(0, 1), (1, 1)])
    assert Pattern(text, input_format="csv") == Pattern.from_matrix([[0, 1], [1, 1]])


def test_a_whole_rle_can_stand_for_a_path() -> None:
    assert load("x = 3, y = 3, rule = B03/S23 bo$2bo$3o!").advance(1).background_alive


def test_a_file_that_golly_would_misread_is_logged(caplog: pytest.LogCaptureFixture) -> None:
    load("glider").shift(2**31, 0).save("far.rle")
    assert "save as .mc" in caplog.text


def test_a_loop_follows_its_ship_through_one_period() -> None:
    animation = Animation.looping(load("glider"), frame_time=0.2)
    assert (len(tuple(animation.frames)), animation.follow) == (4, (1, 1))
    assert animation.encode().startswith(b"GIF")
    with pytest.raises(ValueError, match="does not loop: Diehard"):
        Animation.looping(load("diehard"))


def test_a_plot_of_a_run_has_true_points_along_its_axis() -> None:
    points = dict(Plot.of_run(load("gosper-gun"), 10**9, log_generation=True).points)
    assert (points[0], points[30], points[10**9]) == (36, 41, 166_666_713)


def test_a_soup_may_be_seeded_by_text() -> None:
    assert lifeleap.soup(9, 9, seed="7") == lifeleap.soup(9, 9, seed=7)
    assert lifeleap.soup(9, 9, seed="a") == lifeleap.soup(9, 9, seed=0xAF63DC4C8601EC8C)
