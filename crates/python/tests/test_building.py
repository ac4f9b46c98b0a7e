"""Statistics, places, batches, layers, and the tools to build with."""

import io
import pickle
from pathlib import Path

import pytest

import lifeleap
from lifeleap import Pattern, catalog, identify, load
from lifeleap.render import Animation, Layer, Picture, Plot

GLIDER, GUN = load("glider"), load("gosper-gun")


def test_statistics() -> None:
    blinker = identify(load("blinker")).statistics
    assert (blinker.heat, blinker.volatility, blinker.mod) == (4, 0.8, 1)
    assert (blinker.symmetry, blinker.min_rule, blinker.bounds.width) == ("D4_+1", "B3i/S2i", 3)
    assert blinker.rotor | blinker.stator == blinker.envelope
    assert identify(GLIDER).statistics.rotor is None


def test_a_rake_and_a_claimed_period() -> None:
    rake = identify(load("space-rake"), max_memory=1 << 30)
    assert (rake.kind, rake.form, rake.period) == ("grows", "rake", 20)
    assert rake.speeds == {"xq4_153": "c/4 diagonal"}
    assert identify(GLIDER, period=400).period == 4
    assert identify(GLIDER, period=6).bound == "period"
    assert identify(load("acorn"), max_generations=100).ruled_out == 100


def test_places_survive_a_pickle() -> None:
    ash = identify(load("r-pentomino"), places=True)
    assert sum(it.pattern.population for it in ash.places) == 116
    assert pickle.loads(pickle.dumps(ash)).places == ash.places
    ships = [it for it in GUN.advance(300).objects() if it.direction == "SE"]
    assert [it.timing - ships[-1].timing for it in ships] == [*range(270, -1, -30)]


def test_finding_and_replacing() -> None:
    stream = GUN.advance(300)
    matches = stream.find_all(GLIDER)
    assert (len(matches), stream.count(GLIDER), stream.find(GLIDER)) == (10, 10, [])
    for it in matches:
        assert GLIDER.advance(it.phase).transform(it.orientation).shift(*it.offset) == it.pattern
    assert stream.count(GLIDER, phases=False, orientations=False) == 0
    assert stream.replace(GLIDER, Pattern()) == GUN


def test_rewinding_convolving_and_tiling() -> None:
    assert GLIDER.rewind(4 * 10**30) == GLIDER.shift(-(10**30), -(10**30))
    with pytest.raises(ValueError, match="no periodic object"):
        load("r-pentomino").rewind(1)
    assert Pattern("o9bo!").convolve(GLIDER) == GLIDER | GLIDER.shift(10, 0)
    assert Pattern("obo!").tile(Pattern("2o!"), Pattern("o!"), (3, 3)) == Pattern("2obo2b2o!")
    assert not Pattern().tile(GLIDER, GLIDER, (9, 9))


def test_batches() -> None:
    soups = [lifeleap.soup(5, 5, seed=seed) for seed in range(20)]
    assert lifeleap.advance_all(iter(soups), 99) == [it.advance(99) for it in soups]
    assert lifeleap.identify_all(soups) == [identify(it) for it in soups]
    assert lifeleap.advance_all([], 1) == []
    with pytest.raises(TypeError):
        lifeleap.advance_all(["glider"], 1)


def test_every_pattern_of_a_post(tmp_path: Path) -> None:
    post = f"One:\n{GLIDER}\nAnd another:\n{GUN}\n"
    (tmp_path / "post.txt").write_text(post)
    for source in (io.StringIO(post), tmp_path / "post.txt"):
        assert lifeleap.load_all(source) == [GLIDER, GUN]
    assert load(tmp_path / "post.txt", nth=1) == GUN


def test_common_objects_have_names() -> None:
    assert identify(catalog.get("mango")).apgcode == catalog.names()["Mango"]
    assert identify(load("aircraft-carrier", "highlife")).name == "Aircraft carrier"


def test_pictures_for_a_lecture() -> None:
    svg = Picture(GLIDER, layers=[Layer(GLIDER, colour=(1, 2, 3))], counter=True).encode("svg")
    assert b"#010203" in svg
    assert b"Generation 0" in svg
    frames = Animation.looping(GUN).frames
    gliders = Layer(it - it.replace(GLIDER, Pattern()) for it in frames)
    assert len(frames) == 30
    assert Animation(frames, layers=[gliders]).encode() != Animation(frames).encode()
    plot = Plot.of_run({"gun": GUN, "ship": GLIDER}, 60)
    assert (plot.points["gun"][-1], plot.points["ship"][-1]) == ((60, 46), (60, 5))
    assert b">ship<" in plot.encode("svg")


def test_moves_and_matches_follow_joined_edges() -> None:
    block = load("block")
    across = block.with_rule("B3/S23:T10,10").shift(4, 0)
    assert across.advance(1) == across
    assert across.count(block) == 1
    assert across.transform("flip_x").advance(1).population == 4
    assert across.without_board().shift(10, 0).with_rule(across.rule).wrapped() == across


def test_a_hexagonal_rule_has_twelve_orientations() -> None:
    sought = Pattern("4o$o$2bo!", "B2/S34H")
    turned = sought.transform("hex_rotate60").shift(7, 7)
    (match,) = turned.find_all(sought, phases=False)
    assert sought.transform(match.orientation).shift(*match.offset) == turned
    assert sought.transform("flip_x").count(sought, phases=False) == 0


def test_questions_are_about_the_live_cells() -> None:
    marked = Pattern("x = 0, y = 0, rule = LifeHistory\n.CB$2.A$3A9.F!")
    assert identify(marked).name == lifeleap.identify_all([marked])[0].name == "Glider"
    assert identify(marked, keep_states=True, max_generations=64).kind == "unknown"
    assert (marked.count(GLIDER), marked.count(GLIDER, keep_states=True)) == (1, 0)
    assert marked.rewind(8).advance(8).count(GLIDER) == 1
    assert lifeleap.predecessor(marked).result == "found"
    with pytest.raises(ValueError, match="not periodic"):
        marked.rewind(8, keep_states=True)
