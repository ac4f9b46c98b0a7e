"""Running patterns: exact results, limits, Ctrl-C, threads and forks."""

import _thread
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import lifeleap
from lifeleap import Pattern, Universe, load

# Seeds fills the plane with chaos, so that no engine ever gets far.
EXPLOSION = lifeleap.soup(32, 32, rule="B2/S")
FOREVER = 10**12


@pytest.mark.parametrize(
    ("generations", "population"),
    [(10**9, 166_666_713), (2**70, 196_765_270_119_568_550_621)],
)
def test_the_gun(generations: int, population: int) -> None:
    later = load("gosper-gun").advance(generations)
    assert (later.generation, later.population) == (generations, population)


def test_a_reused_universe_forgets_its_last_pattern() -> None:
    patterns = [load("r-pentomino", rule) for rule in ("B3/S23", "B2/S", "B03/S23")]
    patterns += [load("glider").fit_to("B3/S23:T5,7"), load("acorn").shift(2**70, 0)]
    for pattern in patterns * 2:
        fresh = Universe(pattern)
        fresh.advance(51)
        later = pattern.advance(51)
        assert later == fresh.pattern
        assert (later.rule, later.name, later.generation) == (pattern.rule, pattern.name, 51)


@pytest.mark.parametrize("engine", ["sparse", "hashlife"])
def test_universe(engine: str) -> None:
    universe = Universe(load("r-pentomino"), engine=engine)
    universe.advance(1103)
    assert (universe.generation, universe.population, universe.engine) == (1103, 116, engine)
    assert (universe.bounds, universe.rule) == (universe.pattern.bounds, "B3/S23")
    assert universe.cells_in((0, 0, 50, 50)) == universe.pattern.crop((0, 0, 50, 50))
    assert universe.memory > 0
    universe.load(Pattern("2o!"))
    universe.set_cell(2, 0)
    universe.advance(1)
    assert universe.cell(1, -1)


def test_limits_are_ordinary_exceptions() -> None:
    with pytest.raises(TimeoutError):
        EXPLOSION.advance(FOREVER, time_limit=0.02)
    with pytest.raises(MemoryError, match="cap"):
        Universe(EXPLOSION, max_memory=1 << 18).advance(FOREVER)
    with pytest.raises(ValueError, match="negative"):
        EXPLOSION.advance(-1)
    with pytest.raises(ValueError, match="seconds"):
        EXPLOSION.advance(1, time_limit=float("nan"))
    with pytest.raises(ValueError, match="hashlife"):
        Universe(EXPLOSION, engine="quick")
    with pytest.raises(ValueError, match="at least 1"):
        lifeleap.set_threads(0)


def test_ctrl_c_leaves_a_real_generation(interrupt: Callable) -> None:
    universe = Universe(EXPLOSION)
    interrupt(lambda: universe.advance(FOREVER))
    universe.advance(3)
    assert universe.pattern == EXPLOSION.advance(universe.generation)


def test_ctrl_c_stops_a_save_and_keeps_the_old_file(interrupt: Callable, tmp_path: Path) -> None:
    path, huge = tmp_path / "a.rle.gz", load("gosper-gun").advance(10**8)
    load("glider").save(path)
    interrupt(lambda: huge.save(path))
    assert load(path) == load("glider")
    assert list(tmp_path.iterdir()) == [path]


def test_python_threads_run_side_by_side() -> None:
    soups = [lifeleap.soup(16, 16, seed=seed) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Pattern.advance, soups, [500] * 40)) == [s.advance(500) for s in soups]


def test_a_universe_in_use_refuses_other_threads() -> None:
    universe, refusals = Universe(EXPLOSION), []

    def ask_until_refused() -> None:
        while not refusals:
            try:
                assert universe.generation == 0
            except RuntimeError as error:
                refusals.append(str(error))
        _thread.interrupt_main()

    threading.Thread(target=ask_until_refused).start()
    with pytest.raises(KeyboardInterrupt):
        universe.advance(FOREVER)
    assert "in use" in refusals[0]


FORKS = """
import multiprocessing, lifeleap

def run():
    soups = [lifeleap.soup(1500, 1500, rule=rule) for rule in ("B3/S23", "B3/S23:T1500,1500")]
    universe = lifeleap.Universe(soups[0], engine="hashlife")
    universe.advance(20)
    found = [universe.pattern, lifeleap.census("k_test", 20)]
    found.append(lifeleap.identify(lifeleap.soup(600, 600), max_generations=4))
    return found + [soup.advance(n) for soup in soups for n in (1, 100)]

expected = run()
for threads in None, 1, 3:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(run).get(timeout=120) == expected
    lifeleap.set_threads(threads)
    assert run() == expected
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork")
def test_results_survive_forks_and_changes_of_threads() -> None:
    environment = {**os.environ, "RAYON_NUM_THREADS": "2"}
    subprocess.run([sys.executable, "-c", FORKS], check=True, env=environment)
