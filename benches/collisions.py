"""Times searches of glider collisions from Python, in lifeleap and in python-lifelib.

Each collision is built, advanced by 200 generations, and has its population read. Those of two
gliders go one at a time in a loop. Those of three go in one call, where the library has one.

    pip install . python-lifelib
    python benches/collisions.py

HashLife remembers, so no collision is run twice in one process: each round is a new one.
"""

import argparse
import multiprocessing
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

import lifeleap

GENERATIONS = 200
GLIDER = lifeleap.load("glider")


class Library(NamedTuple):
    """How a library takes a pattern over, and how it advances many."""

    adopt: Callable[[lifeleap.Pattern], Any]
    advance_all: Callable[[Iterable[Any], int], Iterable[Any]]


def one_by_one(patterns: Iterable[Any], generations: int) -> Iterator[Any]:
    return (pattern.advance(generations) for pattern in patterns)


def with_lifeleap() -> Library:
    return Library(lambda pattern: pattern, lifeleap.advance_all)


def with_lifelib() -> Library:
    import lifelib

    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    return Library(lambda pattern: tree.pattern(str(pattern).splitlines()[-1]), one_by_one)


def gliders(library: Library, turn: str, columns: range, rows: range) -> list[Any]:
    """Gliders with one heading, in each of their phases, at each place."""
    phases = [library.adopt(GLIDER.advance(it).transform(turn).at_origin()) for it in range(4)]
    return [phase.shift(dx, dy) for phase in phases for dx in columns for dy in rows]


def two_gliders(library: Library) -> Iterable[Any]:
    first, places = library.adopt(GLIDER), (range(-20, 21), range(6, 26))
    others = [it for turn in ("rotate180", "rotate270") for it in gliders(library, turn, *places)]
    return one_by_one((first | other for other in others), GENERATIONS)


def three_gliders(library: Library) -> Iterable[Any]:
    first = library.adopt(GLIDER)
    pairs = [first | it for it in gliders(library, "rotate180", range(12, 17), range(13, 16))]
    thirds = gliders(library, "rotate90", range(8, 20), range(-6, 6))
    return library.advance_all((pair | third for pair in pairs for third in thirds), GENERATIONS)


Search = Callable[[Library], Iterable[Any]]


def time_search(search: Search, start: Callable[[], Library]) -> tuple[float, list[int]]:
    """The seconds that a collision takes, and every population."""
    library = start()
    started = time.perf_counter()
    populations = [int(result.population) for result in search(library)]
    return (time.perf_counter() - started) / len(populations), populations


def compare(search: Search, rounds: int) -> None:
    libraries = {"lifeleap": with_lifeleap, "lifelib": with_lifelib}
    best = dict.fromkeys(libraries, float("inf"))
    answers = set()
    for _ in range(rounds):
        for name, start in libraries.items():
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                seconds, populations = process.submit(time_search, search, start).result()
            best[name] = min(best[name], seconds)
            answers.add(tuple(populations))
    if len(answers) != 1:
        sys.exit("the populations differ")

    print(f"{search.__name__}: {len(answers.pop()):,} collisions, with equal populations")
    for name, seconds in best.items():
        print(f"  {name:8} {seconds * 1e6:8.1f} µs each")
    print(f"  lifeleap is {best['lifelib'] / best['lifeleap']:.2f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5, help="the best of these counts")
    rounds = parser.parse_args().rounds
    for search in (two_gliders, three_gliders):
        compare(search, rounds)


if __name__ == "__main__":
    main()
