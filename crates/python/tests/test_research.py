"""`identify`, `predecessor` and `census`."""

from collections.abc import Callable
from pathlib import Path

import pytest

import lifeleap
from lifeleap import Census, Pattern, census, identify, load, predecessor


def test_a_spaceship() -> None:
    glider = identify(load("glider"))
    assert (glider.kind, glider.period, glider.displacement) == ("spaceship", 4, (1, 1))
    assert (glider.apgcode, glider.speed, glider.population) == ("xq4_153", "c/4 diagonal", 5)
    assert glider.name.lower() == "glider"
    assert glider.speed in str(glider)
    assert len({glider, identify(load("glider").shift(9, 9))}) == 1


def test_fates() -> None:
    ash, gun, diehard = (identify(load(it)) for it in ("r-pentomino", "gosper-gun", "diehard"))
    assert (ash.kind, ash.settles_at, ash.generation, ash.population) == (
        "settles",
        1103,
        1103,
        116,
    )
    assert list(ash.objects.items())[:2] == [("xs4_33", 8), ("xq4_153", 6)]
    assert ash.names["xs4_33"].lower() == "block"
    assert (gun.kind, gun.period, gun.growth.rate) == ("gun", 30, (5, 30))
    assert (diehard.kind, diehard.settles_at) == ("dies", 130)


def test_a_bound_gives_unknown() -> None:
    acorn = load("acorn")
    assert identify(acorn, max_generations=100).bound == "generations"
    assert identify(acorn, time_limit=0).bound == "time"
    assert predecessor(Pattern("o!"), margin=0).bound == "margin"
    assert predecessor(load("garden-of-eden"), max_conflicts=1).bound == "conflicts"
    assert predecessor(load("garden-of-eden"), time_limit=0).result == "unknown"


def test_predecessor() -> None:
    assert predecessor(load("glider")).parent.advance(1) == load("glider")
    eden = predecessor(load("garden-of-eden"))
    assert (eden.result, eden.parent, eden.bound) == ("garden-of-eden", None, None)


def test_census(tmp_path: Path) -> None:
    reports = []
    whole = census("k_test", 60, progress=reports.append)
    assert (whole.seed, whole.rule, whole.soups, reports[-1]) == ("k_test", "B3/S23", 60, 60)
    assert whole.total == sum(whole.objects.values())
    assert whole.count("xs4_33") == whole.objects["xs4_33"] > 0
    assert whole.names["xs4_33"] in str(whole)
    assert "xs6_696" in identify(lifeleap.census_soup(whole.samples("xs6_696")[0])).objects
    seed, lifespan = whole.longest_lived[0]
    assert identify(lifeleap.census_soup(seed)).settles_at == lifespan
    whole.save(tmp_path / "census.json")
    assert Census.load(tmp_path / "census.json") == Census.from_json(whole.to_json()) == whole


def test_a_symmetric_census() -> None:
    found = census("k_test", 60, rule="highlife", symmetry="D8_1")
    assert found.symmetry == "D8_1"
    seed = found.samples("xq4_153")[0]
    assert found.soup(seed) == lifeleap.census_soup(seed, "D8_1").with_rule("highlife")
    assert "xq4_153" in identify(found.soup(seed)).objects
    facts = found.periods, found.speeds, found.populations
    assert [fact["xq4_153"] for fact in facts] == [4, "c/4 diagonal", 5]
    assert "@RULE b36s23\n@SYMMETRY D8_1\n@NUM_SOUPS 60\n" in found.to_haul()
    with pytest.raises(ValueError, match="symmetries D8_1 and C1"):
        found + census("k_test", 1, start=60, rule="highlife")


def test_censuses_add_up() -> None:
    first, second, third = (census("k_test", 10, start=10 * n, threads=n + 1) for n in range(3))
    assert (third + first).ranges == [range(10), range(20, 30)]
    assert third + first + second == census("k_test", 30)
    with pytest.raises(ValueError, match="both count"):
        first + first


def test_census_bounds() -> None:
    assert census("s", 2, rule="B2/S", max_population=500).unsettled == ["s0", "s1"]
    assert census("k_test", 3, max_generations=2).total == 0
    assert census("s", 10**15, time_limit=0.01).soups < 10**15


@pytest.mark.parametrize("search", [identify, predecessor])
def test_ctrl_c_stops_a_search(search: Callable, interrupt: Callable) -> None:
    chaos = lifeleap.soup(90, 90, rule="B3/S23" if search is predecessor else "B2/S:T90,90")
    interrupt(lambda: search(chaos))


def test_a_stopped_census_keeps_what_it_counted(interrupt: Callable) -> None:
    counted = interrupt(lambda: census("s", 10**15)).census
    assert counted == census("s", counted.soups)
    with pytest.raises(ZeroDivisionError) as caught:
        census("s", 10**15, progress=lambda done: done / 0)
    assert caught.value.census.soups > 0
