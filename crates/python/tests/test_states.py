"""Rules of over two states, and rule files."""

import os
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import lifeleap
from lifeleap import FormatWarning, Pattern, Universe, load

WIRE = Pattern("x = 4, y = 1, rule = WireWorld\nBA2C!")
MARKED = "x = 3, y = 2, rule = LifeHistory\n3A$.D!"

# A lone cell goes from state 1 to state 2 and back.
FLIP = """@RULE Flip
@TABLE
n_states: 3
neighborhood: vonNeumann
symmetries: none
100002
200001
"""
LONE = "x = 1, y = 1, rule = Flip\nB!"


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    (tmp_path / "Flip.rule").write_text(FLIP)
    (tmp_path / "lone.rle").write_text(LONE)
    return tmp_path


def test_cells_have_states() -> None:
    assert [WIRE.state(x, 0) for x in range(5)] == [2, 1, 3, 3, 0]
    parts = WIRE.by_state()
    assert {state: list(cells) for state, cells in parts.items()} == {
        1: [(1, 0)],
        2: [(0, 0)],
        3: [(2, 0), (3, 0)],
    }
    assert parts[1] | parts[2] | parts[3] == WIRE
    assert WIRE.in_state(3) == WIRE.with_state(0, 0, 3).with_state(1, 0, 3)
    with pytest.raises(OverflowError):
        WIRE.in_state(256)


def test_comparisons_and_hashes_see_states() -> None:
    copper = WIRE.in_state(3)
    assert copper != WIRE
    assert hash(copper) != hash(WIRE)
    assert (copper <= WIRE, copper >= WIRE) == (False, False)
    assert WIRE.by_state()[3] < WIRE


def test_arrays_hold_states() -> None:
    matrix = np.arange(256).reshape(16, 16)
    pattern = Pattern.from_matrix(matrix, "/2/256:T16,16")
    assert pattern.state(7, 7) == 255
    assert (pattern.to_matrix() == matrix).all()
    assert WIRE.to_matrix((1, 0, 4, 0)).tolist() == [[1, 3, 3, 0]]
    assert Pattern.from_matrix([[2.0, 1, 3, 3]], "WireWorld").at_origin() == WIRE


@pytest.mark.parametrize("value", [4, 257, -1, 1.5, float("nan"), None])
def test_an_array_has_only_the_states_of_its_rule(value: object) -> None:
    with pytest.raises(ValueError, match=r"from 0 to 3, but matrix\[0\]\[1\]"):
        Pattern.from_matrix([[0, value]], "WireWorld")


def test_a_universe_runs_and_edits_states() -> None:
    universe = Universe(WIRE)
    universe.set_state(4, 0, 3)
    universe.advance(3)
    assert [universe.state(x, 0) for x in range(5)] == [3, 3, 3, 2, 1]
    with pytest.raises(ValueError, match="state 4"):
        universe.set_state(0, 0, 4)


def test_marks_are_kept_until_the_rule_has_none() -> None:
    marked = Pattern(MARKED)
    assert (marked.rule, marked.state(1, 1)) == ("LifeHistory", 4)
    assert marked.fit_to("LifeHistory:T9,9").by_state().keys() == {1, 4}
    assert load("blinker", "LifeHistory").advance(1).population == 5
    assert lifeleap.soup(8, 8, rule="LifeSuper").rule == "LifeSuper"
    assert Pattern(MARKED, "life") == Pattern("3o!")
    with pytest.warns(FormatWarning, match="walls"):
        assert Pattern(MARKED.replace("D", "F"), "life") == Pattern("3o!")
    assert marked.with_rule("life") == marked.fit_to("life:T9,9") == Pattern("3o!")
    assert marked.with_rule("/2/7", keep_states=True) == marked
    assert Pattern(MARKED, "/2/7", keep_states=True) == marked


def test_rule_files_are_found(folder: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(ValueError, match="not found"):
        Pattern(LONE)
    with pytest.raises(NotADirectoryError, match="missing"):
        Pattern(LONE, rules=folder / "missing")
    with (folder / "lone.rle").open() as file:
        found = [load(file), load(folder / "lone.rle"), load(folder / "lone.rle", "Flip:T5,5")]
    found += [Pattern(LONE, rules=folder), load(LONE, rules=[str(folder)])]
    found += [Pattern.from_matrix([[2]], "Flip", rules=folder), found[0].with_rule("Flip:T5,5")]
    found += [Pattern(f"{LONE}\n{FLIP}", "Flip:T5,5"), Pattern("B!", "Flip", rules=folder)]
    monkeypatch.chdir(folder)
    found += [Pattern(LONE), load(LONE), load("o!", "Flip").in_state(2)]
    assert [pattern.advance(1).state(0, 0) for pattern in found] == [1] * len(found)


def test_an_archive_brings_its_rule(tmp_path: Path) -> None:
    path = tmp_path / "all.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("Flip.rule", FLIP)
        archive.writestr("lone.rle", LONE)
    found = [load(path), load(path / "lone.rle"), load(f"{path}/lone.rle")]
    assert [(pattern.rule, pattern.state(0, 0)) for pattern in found] == [("Flip", 2)] * 3


def test_pickles_open_where_there_is_no_rule_file(folder: Path) -> None:
    lone = load(folder / "lone.rle", "Flip:T9,9").with_name("Lone").with_generation(2**70)
    two_states = FLIP.replace("3", "2").replace("100002\n200001", "100000")
    patterns = [lone, WIRE, Pattern(MARKED), Pattern("o!", two_states)]
    patterns += [Pattern(rule="/2/3"), load("glider", "bugs")]
    stored = pickle.dumps([Universe(pattern) for pattern in patterns])
    (folder / "Flip.rule").unlink()
    script = (
        "import pickle, sys; given = pickle.load(sys.stdin.buffer);"
        "pickle.dump([it.pattern.advance(1) for it in given], sys.stdout.buffer)"
    )
    environment = {**os.environ, "LIFELEAP_RULES": ""}
    answer = subprocess.check_output([sys.executable, "-c", script], input=stored, env=environment)
    for got, pattern in zip(pickle.loads(answer), patterns, strict=True):
        assert (got, got.rule, got.name) == (pattern.advance(1), pattern.rule, pattern.name)
        assert got.generation == pattern.generation + 1


def test_a_pickle_keeps_states_that_the_rule_lacks() -> None:
    pattern = load("glider").with_state(10**30, 0, 255)
    twin = pickle.loads(pickle.dumps(pattern))
    assert (twin, twin.rule) == (pattern, "B3/S23")


def test_two_states_pickle_in_the_same_form_as_many() -> None:
    assert b"pattern_2" in pickle.dumps(load("glider", "highlife"))


def test_notebooks_and_terminals_show_the_colours() -> None:
    brain = Pattern.from_matrix([[1, 2]], "/2/3")
    assert all(colour in brain._repr_svg_() for colour in ["#303030", "#ff0000", "#ffff00"])
    assert lifeleap.render.text(brain) == "████\n"
    assert "38;5;226" in lifeleap.render.text(brain, colour=True)
