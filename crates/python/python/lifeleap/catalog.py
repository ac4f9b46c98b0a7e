"""The built-in patterns."""

from dataclasses import dataclass

from . import _native
from ._native import Pattern

__all__ = ["Entry", "entries", "entry", "get", "names"]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One built-in pattern, and what is known of it."""

    name: str
    """The name to ask for it by, such as `gosper-gun`."""
    title: str
    """The name in prose, such as `Gosper glider gun`."""
    kind: str
    """What it is, such as `still-life`, `oscillator`, `spaceship`, `gun` or `methuselah`."""
    description: str
    discoverer: str | None
    year: int | None
    pattern: Pattern


def entries() -> list[Entry]:
    """All the built-in patterns, in the order of their names."""
    return [entry(name) for name in _native.catalog_entries()]


def entry(name: str) -> Entry:
    """The entry with this name or title. Case, spaces and punctuation do not matter.

    Raises `ValueError` if there is none, and suggests the nearest name.
    """
    return Entry(**_native.catalog_entry(name))


def get(name: str) -> Pattern:
    """The pattern of an entry, or of one of the `names`. Unlike `load`, this reads no file."""
    return _native.catalog_pattern(name)


def names() -> dict[str, str]:
    """The apgcode of each common object of Life that has a name but no entry."""
    return dict(_native.catalog_names())
