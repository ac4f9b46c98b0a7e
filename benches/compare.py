#!/usr/bin/env python3
"""Time lifeleap beside Golly's bgolly and lifelib, whichever are installed.

Every engine that a peer has for a case is tried, and its best counts. All must report the same
population. lifeleap has no flags but those given here. It runs on Linux and macOS.

A case is one of the suites life, rules and states, or PATTERN@GENERATIONS or
PATTERN@GENERATIONS@RULE. PATTERN is a file, a built-in name or soup:SIDE. Use powers of two for
long runs: bgolly is far slower at a fixed step that is not one.

    cargo build --release
    benches/compare.py life --patterns /usr/share/golly --patterns downloads
    benches/compare.py --threads 1 breeder@2^20 soup:2048@1000@B36/S23
"""

import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

import peers
from peers import Case, Engine, Timing

SUITES = {
    "life": {
        "Lidka": "lidka@2^30",
        "Turing machine": "Turing-Machine-3-state.rle@2^24",
        "Metapixel galaxy": "metapixel-galaxy.mc.gz@2^20",
        "Metacatacryst": "metacatacryst.mc@2^32",
        "Mosquito 5": "mosquito5.mc@2^22",
        "Unlimited novelty": "unlimited-novelty.mc@2^20",
        "Pi calculator": "pi.mc.gz@2^31",
        "Mersenne": "mersenne-44497.mc.gz@2^28",
        "Caterloopillar": "caterloopillar-c17.mc.gz@2^36",
        "Caterpillar": "caterpillar.mc.gz@2^8",
        "Gemini": "gemini.mc.gz@2^17",
        "Demonoid": "0hd-demonoid-p438852.mc.gz@2^17",
        "Soup, 1024²": "soup:1024@10000",
        "Soup, 4096²": "soup:4096@4000",
    },
    "rules": {
        "B36/S23, 2048²": "soup:2048@10000@B36/S23",
        "B3678/S34678, 2048²": "soup:2048@2000@B3678/S34678",
        "B34/S34, 256²": "soup:256@8000@B34/S34",
        "B357/S1358, 2048²": "soup:2048@512@B357/S1358",
        "B3/S2-i34q, 2048²": "soup:2048@4000@B3/S2-i34q",
        "B2/S34H, 2048²": "soup:2048@4000@B2/S34H",
    },
    "states": {
        "Delta, in Generations": "Delta.rle@2^12",
        "Lava, in Generations": "Lava.mcl@2^11",
        "Soup in 345/2/4, 512²": "soup:512@2^8@345/2/4",
        "Guns, in Larger than Life": "GunCollection.rle@2^13",
        "Bug of range 100": "R100-NN-bug.rle@2^10",
        "Primes, in WireWorld": "primes.mc@2^20",
        "Langton's loops": "Langtons-Loops.rle@2^16",
        "Evoloop": "Evoloop.rle@2^13",
        "Langton's ant LLRR": "LangtonsAnt_LLRR.rle@2^20",
    },
}

# A pattern with more cells than this is not written as RLE, which only the stepwise engines need.
MOST_CELLS = 10**7

# A run that takes longer than this is not repeated.
LONG_RUN = 3.0


def find(name: str, folders: list[Path]) -> Path | None:
    """The file or folder of this name, here or anywhere in the folders."""
    found = [Path(name), *(path for folder in folders for path in folder.rglob(Path(name).name))]
    return next((path for path in found if path.exists()), None)


def prepare(text: str, args: argparse.Namespace, scratch: Path) -> Case | None:
    """Writes a case's pattern as every program reads it, unless its file is missing."""

    def lifeleap(*words: object) -> str:
        return peers.run([args.lifeleap, *words], args.time_limit)[0]

    pattern, count, rule, *_ = [*text.split("@"), "", ""]
    base, _, exponent = count.partition("^")
    if not (base + exponent).isdigit():
        raise SystemExit(f"{text}: a case is written as in glider@1000 or glider@2^30")
    rule_flags = ["--rule", rule] if rule else []
    macrocell = scratch / "pattern.mc"
    rle = scratch / "pattern.rle"
    file = find(pattern, args.patterns)
    if pattern.startswith("soup:"):
        side = pattern.removeprefix("soup:")
        lifeleap("soup", f"{side}x{side}", "--seed", 1, *rule_flags, "-o", macrocell)
    elif file or "." not in pattern:
        lifeleap("convert", file or pattern, *rule_flags, macrocell)
    else:
        return None
    state = json.loads(lifeleap("run", macrocell, "-g", 0, "--json"))
    if state["generation"] != "0":
        raise SystemExit(f"{pattern}: the comparison takes patterns at generation 0")
    is_small = int(state["population"]) < MOST_CELLS
    if is_small:
        lifeleap("convert", macrocell, rle)
    return Case(
        macrocell=macrocell,
        rle=rle if is_small else None,
        rule=state["rule"],
        generations=int(base) ** int(exponent or 1),
        rules_folder=find("Rules", args.patterns),
    )


def best_of(engines: dict[str, Engine], args: argparse.Namespace) -> tuple[str, Timing] | None:
    """The quickest engine and its quickest run. An engine is stopped once it has lost."""
    runs: list[tuple[str, Timing]] = []

    def best() -> tuple[str, Timing]:
        return min(runs, key=lambda run: run[1].seconds)

    def try_engine(name: str, limit: float) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            runs.append((name, engines[name](limit)))

    # An engine that suits a case can be a thousand times as fast as one that does not, so all get
    # a little time before any gets much.
    limit = 2.0
    while not runs and engines:
        limit = min(limit, args.time_limit)
        for name in engines:
            try_engine(name, 1.2 * best()[1].seconds if runs else limit)
        if limit == args.time_limit:
            break
        limit *= 4
    if not runs:
        return None
    for _ in range(args.repeats - 1):
        if best()[1].seconds < LONG_RUN:
            try_engine(best()[0], args.time_limit)
    return best()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cases", nargs="*", default=["life"], metavar="CASE")
    parser.add_argument(
        "--lifeleap", type=Path, default=Path(__file__).parent.parent / "target/release/lifeleap"
    )
    parser.add_argument(
        "--patterns", type=Path, action="append", default=[], help="a folder to look for files in"
    )
    parser.add_argument("--simd", default="", help="instruction sets for lifeleap: avx2,avx512")
    parser.add_argument("--engine", default="auto", help="lifeleap's engine")
    parser.add_argument("--threads", help="lifeleap's threads; the others use one")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--time-limit", type=float, default=120, help="seconds for one run")
    args = parser.parse_args()
    if not shutil.which(args.lifeleap):
        raise SystemExit(f"{args.lifeleap} is missing: run `cargo build --release`")
    return args


def main() -> None:
    args = parse_arguments()
    flags = ["--engine", args.engine, *(["--threads", args.threads] if args.threads else [])]
    if rules_folder := find("Rules", args.patterns):
        os.environ["LIFELEAP_RULES"] = str(rules_folder)
    cases: dict[str, str] = {}
    for text in args.cases:
        cases |= SUITES.get(text, {Path(text).name: text})
    ratios: dict[str, list[float]] = {simd: [] for simd in args.simd.split(",")}
    heads = [f"lifeleap, {simd} | Ratio" if simd else "lifeleap | Ratio" for simd in ratios]
    print("| Case | Generations | Golly | lifelib |", " | ".join(heads), "|")
    print("|---|" + "---:|" * (3 + 2 * len(ratios)))
    with tempfile.TemporaryDirectory() as folder:
        for title, text in cases.items():
            case = prepare(text, args, Path(folder))
            if case is None:
                print(f"| {title}: its file is in no folder of --patterns |")
                continue
            programs = [peers.golly_engines(case), peers.lifelib_engines(case, Path(folder))]
            rivals = [best_of(engines, args) for engines in programs]
            cells = [f"{it[1].seconds:.3g}, {it[0]}" if it else "" for it in rivals]
            timings = [rival[1] for rival in rivals if rival]
            fastest = min((timing.seconds for timing in timings), default=None)
            for simd, own_ratios in ratios.items():
                ours = best_of({"": peers.lifeleap(args.lifeleap, flags, simd, case)}, args)
                if ours is None:
                    raise SystemExit(f"{text}: lifeleap has passed the time limit")
                timings.append(ours[1])
                cells += [f"{ours[1].seconds:.3g}", ""]
                if fastest:
                    own_ratios.append(fastest / ours[1].seconds)
                    cells[-1] = f"{own_ratios[-1]:.1f}"
            if len({timing.population for timing in timings}) > 1:
                raise SystemExit(f"{text}: the populations differ: {timings}")
            print(f"| {title} | {text.split('@')[1]} |", " | ".join(cells), "|", flush=True)
    means = [f"| {statistics.geometric_mean(own):.1f} |" for own in ratios.values() if own]
    print("| Geometric mean | | | |", *means)


if __name__ == "__main__":
    main()
