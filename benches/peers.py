"""The programs that compare.py times, and the engines that each has for a case."""

import functools
import importlib.util
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# Past this many generations, no engine that takes them one by one can keep up.
MOST_STEPS = 10**6

# lifelib compiles itself on first use and Python is slow to start, so it is timed from inside.
LIFELIB_SCRIPT = """
import sys, time
import lifelib
rule, layers, file, generations = sys.argv[1:]
universe = lifelib.load_rules(rule).lifetree(n_layers=int(layers), memory=8000)
began = time.perf_counter()
population = universe.load(file).advance(int(generations)).population
print("\\n", population, time.perf_counter() - began)
"""


@dataclass(frozen=True)
class Case:
    """A pattern at generation 0, in the files that every program reads."""

    macrocell: Path | None
    rle: Path | None
    rule: str
    generations: int
    rules_folder: Path | None

    def file(self) -> Path:
        file = self.macrocell or self.rle
        assert file is not None
        return file


@dataclass(frozen=True)
class Timing:
    seconds: float
    population: int


# Runs a case within a time limit, or raises `subprocess.TimeoutExpired`.
Engine = Callable[[float], Timing]


def run(command: list[object], limit: float, **variables: str) -> tuple[str, float]:
    """What a command prints, and the seconds that it takes."""
    words = list(map(str, command))
    began = time.perf_counter()
    with subprocess.Popen(
        words,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | variables,
        start_new_session=True,
    ) as process:
        try:
            output, errors = process.communicate(timeout=limit)
        except BaseException:
            # lifelib works in a process of its own, which must not run on beside the next timing.
            os.killpg(process.pid, signal.SIGKILL)
            raise
    if process.returncode:
        raise SystemExit(f"{errors}{words[0]} has failed")
    return output, time.perf_counter() - began


def lifeleap(program: Path, flags: list[str], simd: str, case: Case) -> Engine:
    def engine(limit: float) -> Timing:
        command: list[object] = [program, "run", case.file(), "-g", case.generations, "--json"]
        output, seconds = run([*command, *flags], limit, LIFELEAP_SIMD=simd)
        return Timing(seconds, int(json.loads(output)["population"]))

    return engine


def golly_engines(case: Case) -> dict[str, Engine]:
    def engine(algorithm: str, file: Path, limit: float) -> Timing:
        rules = ["-s", f"{case.rules_folder}/"] if case.rules_folder else []
        steps = ["-m", case.generations, "-i", case.generations]
        output, seconds = run(["bgolly", "-a", algorithm, "-M", 8000, *rules, *steps, file], limit)
        return Timing(seconds, int(output.split()[-1].replace(",", "")))

    if not shutil.which("bgolly"):
        return {}
    if re.match(r"R\d+,", case.rule):
        files = {"Larger than Life": case.rle}
    elif case.rule.count("/") == 2:
        files = {"Generations": case.file()}
    elif "/" not in case.rule:
        files = {"RuleLoader": case.file()}
    else:
        stepwise = case.rle if case.generations <= MOST_STEPS else None
        files = {"QuickLife": stepwise, "HashLife": case.file()}
    return {name: functools.partial(engine, name, file) for name, file in files.items() if file}


def lifelib_engines(case: Case, scratch: Path) -> dict[str, Engine]:
    def timed_inside(command: list[object], limit: float) -> Timing:
        # Starting and, for the tiles, loading are not counted, so they get some time to spare.
        output, _ = run([*command, case.file(), case.generations], limit + 0.5)
        population, seconds = output.split()[-2:]
        return Timing(float(seconds), int(population))

    if not importlib.util.find_spec("lifelib") or not re.fullmatch(r"B[^/H]*/S[^/H:]*", case.rule):
        return {}
    rule = case.rule.lower().replace("/", "")
    run([sys.executable, "-c", f"import lifelib; lifelib.load_rules('{rule}')"], 600)
    commands: dict[str, list[object]] = {}
    # The tiles take eight generations at a time.
    if case.generations <= MOST_STEPS and case.generations % 8 == 0 and shutil.which("g++"):
        commands["tiles"] = [tiles_program(rule, scratch)]
    commands["HashLife"] = [sys.executable, "-c", LIFELIB_SCRIPT, rule, 1]
    if rule == "b3s23":
        commands["StreamLife"] = [sys.executable, "-c", LIFELIB_SCRIPT, rule, -1]
    return {name: functools.partial(timed_inside, command) for name, command in commands.items()}


@functools.cache
def tiles_program(rule: str, scratch: Path) -> Path:
    """Compiles lifelib's tile engine for a rule, with the kind of tile that apgsearch gives it."""
    script = f"import lifelib; lifelib.reset_tree('{rule}'); print(lifelib.__path__[0])"
    headers = run([sys.executable, "-c", script], 600)[0].splitlines()[-1]
    native = ["g++", "-w", "-O3", "-march=native", "-std=c++17"]
    has_avx512 = "__AVX512F__" in run([*native, "-dM", "-E", "-xc++", os.devnull], 60)[0]
    if rule == "b3s23" and has_avx512:
        tiles = "apg::VTile44,28,44"
    elif re.fullmatch(r"b\d*s\d*", rule):
        tiles = "apg::VTile28,28"
    else:
        tiles = "apg::UTile<2,1>,16"
    program = scratch / f"tiles-{rule}"
    source = Path(__file__).with_name("lifelib_tiles.cpp")
    run([*native, f"-DTILES=apg::upattern<{tiles}>", f"-I{headers}", source, "-o", program], 600)
    return program
