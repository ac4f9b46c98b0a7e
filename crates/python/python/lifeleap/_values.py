"""Plain values that the compiled module hands out."""

from typing import Final, NamedTuple, TypeVar

_Class = TypeVar("_Class", bound=type)


def public(cls: _Class) -> _Class:
    """Name a class by where users import it, so that its pickles outlive the private modules."""
    cls.__module__ = "lifeleap"
    return cls


@public
class FormatWarning(UserWarning):
    """Something that was doubtful in a file, or that a format could not hold."""


@public
class Rect(NamedTuple):
    """A rectangle of cells, its four sides included. x grows to the right and y downwards."""

    x_min: int
    y_min: int
    x_max: int
    y_max: int

    @property
    def width(self) -> int:
        """The number of columns."""
        return max(self.x_max - self.x_min + 1, 0)

    @property
    def height(self) -> int:
        """The number of rows."""
        return max(self.y_max - self.y_min + 1, 0)


ORIENTATIONS: Final = (
    "identity",
    "rotate90",
    "rotate180",
    "rotate270",
    "flip_x",
    "flip_y",
    "transpose",
    "anti_transpose",
)
"""What `Pattern.transform` takes: the four rotations, and then the four reflections."""
