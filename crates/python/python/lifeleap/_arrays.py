"""Between NumPy arrays and the raw bytes that the compiled module takes and gives.

NumPy takes longer to import than all of lifeleap, so each function imports it for itself.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence

    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def pack_cells(cells: ArrayLike) -> bytes | None:
    """Pairs of `int64`, or `None` if the values must be looked at one by one."""
    import numpy as np

    array = np.asarray(cells)
    if array.shape != (0,) and (array.ndim != 2 or array.shape[1] != 2):
        raise ValueError(f"an array of cells has the shape (n, 2), not {array.shape}")
    return array.astype(np.int64).tobytes() if np.can_cast(array.dtype, np.int64) else None


def unpack_cells(cells: bytearray) -> NDArray[np.int64]:
    import numpy as np

    return np.frombuffer(cells, np.int64).reshape(-1, 2)


def pack_matrix(matrix: ArrayLike, states: int = 2) -> tuple[bytes, int]:
    """A byte for each cell, which must be in one of so many states, and the width."""
    import numpy as np

    array = np.asarray(matrix)
    if array.shape == (0,):
        return b"", 0
    if array.ndim != 2:
        raise ValueError(f"a matrix has 2 dimensions, not {array.ndim}")
    if states == 2:
        cells = array == 1
        is_cell = cells | (array == 0)
    else:
        cells, is_cell = array, np.isin(array, np.arange(states))
    if not is_cell.all():
        y, x = np.argwhere(~is_cell)[0]
        allowed = "0 or 1" if states == 2 else f"a state from 0 to {states - 1}"
        raise ValueError(f"a cell is {allowed}, but matrix[{y}][{x}] is {array.item(y, x)!r}")
    return cells.astype(np.uint8, copy=False).tobytes(), array.shape[1]


def unpack_matrix(cells: bytearray, width: int) -> NDArray[np.uint8]:
    import numpy as np

    return np.frombuffer(cells, np.uint8).reshape(-1, width)


def step_matrix(
    matrix: NDArray[Any] | Sequence[MutableSequence[Any]], rule: str = "B3/S23"
) -> None:
    """Advance a 2-D array or a list of lists of 0 and 1 by one generation, in place.

    All is dead past its edges, unless `rule` has a board, which must then be of the matrix's size.
    If anything is wrong, the matrix is unchanged.
    """
    import numpy as np

    cells, width = pack_matrix(matrix)
    stepped = _native.step_matrix(cells, width, rule)
    if not cells:
        return
    rows = unpack_matrix(stepped, width)
    if isinstance(matrix, np.ndarray):
        matrix[...] = rows
        return
    if not all(isinstance(row, list) for row in matrix):
        raise TypeError("only an array or a list of lists can be changed in place")
    if len({id(row) for row in matrix}) < len(matrix):
        raise ValueError("two rows are the same list, as in [[0] * width] * height")
    kind = type(matrix[0][0])
    for row, values in zip(matrix, rows.tolist(), strict=True):
        row[:] = map(kind, values)
