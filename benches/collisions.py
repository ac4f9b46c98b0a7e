"""Times a Python loop of two-glider collisions in lifeleap and in python-lifelib.

Each turn places two gliders, advances 200 generations and reads the population.

    pip install . python-lifelib
    python benches/collisions.py

HashLife remembers, so no collision is run twice in one process: each round is a new one.
"""

import argparse
import multiprocessing
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import lifeleap

GENERATIONS = 200
GLIDER = lifeleap.load("glider")

Collide = Callable[[int, int, int], int]
"""The population left by a glider, and one of `oncoming` moved by `(dx, dy)`."""


def oncoming() -> list[lifeleap.Pattern]:
    """Gliders that head north-west and north-east, in each of their phases."""
    phases = [GLIDER.advance(phase) for phase in range(4)]
    turns = ("rotate180", "rotate270")
    return [phase.transform(turn).at_origin() for turn in turns for phase in phases]


def with_lifeleap() -> Collide:
    others = oncoming()

    def collide(other: int, dx: int, dy: int) -> int:
        return (GLIDER | others[other].shift(dx, dy)).advance(GENERATIONS).population

    return collide


def with_lifelib() -> Collide:
    import lifelib

    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    glider, *others = [tree.pattern(str(it).splitlines()[-1]) for it in [GLIDER, *oncoming()]]

    def collide(other: int, dx: int, dy: int) -> int:
        return int((glider | others[other].shift(dx, dy)).advance(GENERATIONS).population)

    return collide


def time_loop(library: Callable[[], Collide]) -> tuple[float, list[int]]:
    """The processor seconds that a collision takes, and every population."""
    collide = library()
    places = [(it, dx, dy) for it in range(8) for dx in range(-20, 21) for dy in range(6, 26)]
    started = time.process_time()
    populations = [collide(*place) for place in places]
    return (time.process_time() - started) / len(places), populations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5, help="the best of these counts")
    rounds = parser.parse_args().rounds

    libraries = {"lifeleap": with_lifeleap, "lifelib": with_lifelib}
    best = dict.fromkeys(libraries, float("inf"))
    answers = set()
    for _ in range(rounds):
        for name, library in libraries.items():
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                seconds, populations = process.submit(time_loop, library).result()
            best[name] = min(best[name], seconds)
            answers.add(tuple(populations))
    if len(answers) != 1:
        sys.exit("the populations differ")

    print(f"{len(answers.pop()):,} collisions, with equal populations")
    for name, seconds in best.items():
        print(f"{name:8} {seconds * 1e6:8.1f} µs each")
    print(f"lifeleap is {best['lifelib'] / best['lifeleap']:.2f} times as fast")


if __name__ == "__main__":
    main()
