#!/usr/bin/env python3
"""Time lifeleap beside Golly's bgolly and python-lifelib, whichever are installed.

A case is PATTERN@GENERATIONS, where PATTERN is a file, a built-in name or soup:SIDE.
Every program reads the same file and must report the same population.
Use powers of two for long runs: bgolly is far slower at a fixed step that is not one.

    cargo build --release
    benches/compare.py
    benches/compare.py --threads 1 metapixel-galaxy.mc.gz@2^20 soup:2048@1000
"""

import argparse
import importlib.util
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

DEFAULT_CASES = [
    "gosper-gun@2^30",
    "lidka@30000",
    "lidka@2^30",
    "soup:1024@10000",
    "breeder@2^20",
    "puffer-train@2^24",
]

# lifelib compiles itself on first use and Python is slow to start, so it is timed from inside.
LIFELIB_SCRIPT = """
import sys, time
import lifelib
universe = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=8000)
began = time.perf_counter()
population = universe.load(sys.argv[1]).advance(int(sys.argv[2])).population
print("\\n", population, time.perf_counter() - began)
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    population: int


@dataclass(frozen=True)
class Case:
    file: Path
    generations: int
    time_limit: float

    def run(self, *command: object) -> tuple[str, float]:
        """What a command prints, and the seconds that it takes."""
        began = time.perf_counter()
        output = subprocess.check_output(
            list(map(str, command)), text=True, timeout=self.time_limit
        )
        return output, time.perf_counter() - began


Contender = Callable[[Case], Timing]


def lifeleap(program: Path, flags: list[str]) -> Contender:
    def run(case: Case) -> Timing:
        output, seconds = case.run(
            program, "run", case.file, "-g", case.generations, "--json", *flags
        )
        return Timing(seconds, int(json.loads(output)["population"]))

    return run


def bgolly(algorithm: str) -> Contender:
    def run(case: Case) -> Timing:
        # QuickLife cannot read macrocell files.
        file = case.file.with_suffix(".rle") if algorithm == "QuickLife" else case.file
        steps = ["-m", case.generations, "-i", case.generations]
        output, seconds = case.run("bgolly", "-a", algorithm, "-M", 8000, *steps, file)
        return Timing(seconds, int(output.split()[-1].replace(",", "")))

    return run


def lifelib(case: Case) -> Timing:
    output, _ = case.run(sys.executable, "-c", LIFELIB_SCRIPT, case.file, case.generations)
    population, seconds = output.split()[-2:]
    return Timing(float(seconds), int(population))


def suits_quicklife(case: Case) -> bool:
    return case.generations <= 10**6 and case.file.with_suffix(".rle").exists()


def prepare(text: str, program: Path, folder: Path, time_limit: float) -> Case:
    """Writes the case's pattern as macrocell and, if it is small enough, as RLE."""
    pattern, _, count = text.rpartition("@")
    base, _, exponent = count.partition("^")
    if not pattern or not (base + exponent).isdigit():
        raise SystemExit(f"{text}: a case is written as in glider@1000 or glider@2^30")
    file = folder / "pattern.mc"
    if pattern.startswith("soup:"):
        side = pattern.removeprefix("soup:")
        source = ["soup", f"{side}x{side}", "--seed", "1", "-o"]
    else:
        source = ["convert", pattern]
    subprocess.run([program, *source, file], check=True, stdout=subprocess.DEVNULL)
    state = json.loads(subprocess.check_output([program, "run", file, "-g", "0", "--json"]))
    if state["generation"] != "0" or state["rule"] != "B3/S23":
        raise SystemExit(f"{pattern}: the comparison takes B3/S23 patterns at generation 0")
    if int(state["population"]) < 10**7:
        subprocess.run(
            [program, "convert", file, file.with_suffix(".rle")],
            check=True,
            stdout=subprocess.DEVNULL,
        )
    return Case(file, int(base) ** int(exponent or 1), time_limit)


def best_of(contender: Contender, case: Case, repeats: int) -> Timing | None:
    """The quickest run, or None if one passes the time limit."""
    try:
        return min((contender(case) for _ in range(repeats)), key=lambda timing: timing.seconds)
    except subprocess.TimeoutExpired:
        return None


def installed_peers() -> dict[str, Contender]:
    peers: dict[str, Contender] = {}
    if shutil.which("bgolly"):
        peers |= {"Golly HashLife": bgolly("HashLife"), "Golly QuickLife": bgolly("QuickLife")}
    if importlib.util.find_spec("lifelib"):
        warm_up = "import lifelib; lifelib.load_rules('b3s23')"
        subprocess.run([sys.executable, "-c", warm_up], check=True, capture_output=True)
        peers["lifelib"] = lifelib
    return peers


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cases", nargs="*", default=DEFAULT_CASES, metavar="PATTERN@GENERATIONS")
    parser.add_argument(
        "--lifeleap", type=Path, default=Path(__file__).parent.parent / "target/release/lifeleap"
    )
    parser.add_argument("--engine", default="auto", help="lifeleap's engine")
    parser.add_argument("--threads", help="lifeleap's threads; the others use one")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--time-limit", type=float, default=120, help="seconds for one run")
    args = parser.parse_args()
    if not shutil.which(args.lifeleap):
        raise SystemExit(f"{args.lifeleap} is missing: run `cargo build --release`")
    peers = installed_peers()
    if not peers:
        raise SystemExit("there is nothing to compare with: install Golly or python-lifelib")
    flags = ["--engine", args.engine, *(["--threads", args.threads] if args.threads else [])]
    contenders = {"lifeleap": lifeleap(args.lifeleap, flags), **peers}

    print("| Case |", " | ".join(contenders), "| Fastest other / lifeleap |")
    print("|---|" + "---:|" * (len(contenders) + 1))
    ratios = []
    for text in args.cases:
        with tempfile.TemporaryDirectory() as folder:
            case = prepare(text, args.lifeleap, Path(folder), args.time_limit)
            entered = [
                name for name in contenders if name != "Golly QuickLife" or suits_quicklife(case)
            ]
            timings = {
                name: timing
                for name in entered
                if (timing := best_of(contenders[name], case, args.repeats))
            }
        if len({timing.population for timing in timings.values()}) > 1:
            raise SystemExit(f"{text}: the populations differ: {timings}")
        cells = [
            f"{timings[name].seconds:.3f} s" if name in timings else "-" for name in contenders
        ]
        ours, ratio = timings.pop("lifeleap", None), "-"
        if ours and timings:
            ratios.append(min(timing.seconds for timing in timings.values()) / ours.seconds)
            ratio = f"{ratios[-1]:.1f}"
        print(f"| {Path(text).name} |", " | ".join(cells), f"| {ratio} |", flush=True)
    if ratios:
        print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
