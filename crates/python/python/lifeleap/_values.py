"""Plain values that the compiled module hands out.

A pickle holds a dataclass's fields by name. So a field is never renamed, and a new one has a plain
default, which an old pickle then shows.
"""

from dataclasses import dataclass, field
from typing import Final, NamedTuple, TypeVar

from ._native import Pattern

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


@public
@dataclass(frozen=True, kw_only=True)
class Growth:
    """How a population was measured to grow."""

    exponent: float
    """The power of time that it grows as: 1 for a gun, and about 2 for a breeder."""
    rate: tuple[int, int] | None
    """`(cells, generations)`, if it rises by exactly so many cells in so many generations."""


@public
@dataclass(frozen=True, kw_only=True)
class Identity:
    """What `identify` found. Whatever does not apply to its `kind` is `None`."""

    kind: str
    """`still-life`, `oscillator`, `spaceship`, `gun`, `grows`, `dies`, `settles` or `unknown`."""
    summary: str = field(repr=False, compare=False)
    """One line of prose, which is also how it prints."""
    generation: int
    """Where it dies or settles, the last one searched if it grows or is unknown, or its own."""
    population: int
    """The number of live cells at `generation`."""
    period: int | None
    """The least period, also of a gun, or of what it settles into if that returns as a whole."""
    displacement: tuple[int, int] | None
    """The `(dx, dy)` that a spaceship moves in one period."""
    speed: str | None
    """A spaceship's speed, such as `c/4 diagonal`."""
    apgcode: str | None
    """Catagolue's code for a still life, oscillator or spaceship."""
    name: str | None
    """The common name, if the catalog has the pattern."""
    settles_at: int | None
    """The first generation in which it is empty, or just its final objects."""
    objects: dict[str, int] | None = field(hash=False)
    """The count of each apgcode that it is or settles into, or that a gun sends in a period."""
    names: dict[str, str] = field(repr=False, compare=False)
    """The common name of each of those apgcodes that has one."""
    growth: Growth | None
    bound: str | None
    """Why it is unknown: `generations`, `time` or `size`."""

    def __str__(self) -> str:
        return self.summary


@public
@dataclass(frozen=True, kw_only=True)
class Predecessor:
    """What `predecessor` found."""

    result: str
    """`found`, `garden-of-eden`, which is proved, or `unknown`."""
    parent: Pattern | None
    """The parent, which has been stepped to check it."""
    bound: str | None
    """Why it is unknown: `margin`, `conflicts`, `time` or `size`."""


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
