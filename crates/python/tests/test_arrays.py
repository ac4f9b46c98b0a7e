"""NumPy arrays in and out."""

import subprocess
import sys

import numpy as np
import pytest

from lifeleap import Pattern, step_matrix

GLIDER = Pattern("bo$2bo$3o!")
BEFORE = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
AFTER = [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]


def test_numpy_and_dask_are_not_imported_until_needed() -> None:
    script = "import sys, lifeleap; assert not {'numpy', 'dask'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("dtype", ["i1", ">i4", "i8", "u8", object])
def test_cells(dtype: object) -> None:
    cells = GLIDER.cells()
    assert cells.tolist() == [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]
    assert cells.flags.writeable
    assert Pattern.from_cells(cells.astype(dtype)) == GLIDER
    assert Pattern.from_cells(cells.astype(dtype)[:, ::-1]) == GLIDER.transform("transpose")


def test_cells_at_the_limits() -> None:
    assert Pattern().cells().shape == (0, 2)
    assert Pattern.from_cells(np.array([])) == Pattern()
    assert (2**63, 0) in Pattern.from_cells(np.array([[2**63, 0]], np.uint64))
    assert GLIDER.shift(np.int8(-3), np.uint64(2**63)) == GLIDER.shift(-3, 2**63)
    with pytest.raises(ValueError, match="64"):
        GLIDER.shift(2**63, 0).cells()
    with pytest.raises(ValueError, match="shape"):
        Pattern.from_cells(np.zeros((2, 3), int))
    with pytest.raises(TypeError, match="float"):
        Pattern.from_cells(np.array([[0.5, 1]]))


@pytest.mark.parametrize("shape", [(1, 1), (7, 100), (1100, 1000)])
def test_matrices_agree_with_numpy_on_a_torus(shape: tuple[int, int]) -> None:
    matrix = np.random.default_rng(0).integers(0, 2, shape[::-1], np.uint8).T
    around = sum(np.roll(matrix, (y, x), (0, 1)) for x in (-1, 0, 1) for y in (-1, 0, 1))
    expected = (around == 3) | ((around == 4) & (matrix == 1))
    torus = f"B3/S23:T{shape[1]},{shape[0]}"
    assert np.array_equal(Pattern.from_matrix(matrix, torus).advance(1).to_matrix(), expected)
    step_matrix(matrix, torus)
    assert np.array_equal(matrix, expected)


def test_a_matrix_is_a_board_unless_a_rule_is_given() -> None:
    assert Pattern.from_matrix(BEFORE).rule == "B3/S23:P3,4"
    assert Pattern.from_matrix(BEFORE).advance(1).to_matrix().tolist() == AFTER
    assert Pattern.from_matrix(BEFORE, "B3/S23").advance(400).at_origin() == GLIDER


def test_the_matrix_of_a_region() -> None:
    far = 10**30
    assert GLIDER.shift(far, -5).to_matrix((far, -5, far + 2, -2)).tolist() == BEFORE
    assert GLIDER.to_matrix((-1, 2, 0, 2)).tolist() == [[0, 1]]
    for region in (0, 0, -1, 0), (0, 0, far, 0):
        with pytest.raises(ValueError, match="region"):
            GLIDER.to_matrix(region)


@pytest.mark.parametrize("kind", [bool, int, float])
def test_step_matrix_keeps_the_type(kind: type) -> None:
    array = np.array(BEFORE, kind)
    lists = array.tolist()
    step_matrix(array)
    step_matrix(lists)
    assert array.tolist() == lists == AFTER
    assert type(lists[0][0]) is kind


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[1, 1], [1, 256]], r"matrix\[1\]\[1\] is 256"),
        ([[1, 0.5]], "0.5"),
        ([[1, 1], [1]], "inhomogeneous"),
        ([1, 1], "2 dimensions"),
        ([[1, 1, 1]] * 3, "same list"),
    ],
)
def test_a_bad_matrix_is_left_alone(matrix: list, message: str) -> None:
    before = repr(matrix)
    with pytest.raises(ValueError, match=message):
        step_matrix(matrix)
    assert repr(matrix) == before
