"""The files of runs, censuses and searches."""

import shutil
from pathlib import Path

import pytest

import lifeleap
from lifeleap import Census, census, load, run_with_checkpoint


def test_a_run_goes_on_from_its_file(tmp_path: Path) -> None:
    path = tmp_path / "run.mc"
    chaos = lifeleap.soup(64, 64, rule="B2/S:T64,64")
    with pytest.raises(TimeoutError):
        run_with_checkpoint(chaos, 10**15, path, time_limit=0.05)
    end = load(path).generation + 100
    assert run_with_checkpoint(chaos, end, path) == chaos.advance(end) == load(path)
    with pytest.raises(ValueError, match="left as it is"):
        run_with_checkpoint(load("acorn"), 10**15, path)


def test_a_census_goes_on_from_its_file(tmp_path: Path) -> None:
    path = tmp_path / "census.json"
    soups = census("k", 10**15, checkpoint=path, time_limit=0.05).soups + 10
    assert census("k", soups, checkpoint=path) == census("k", soups) == Census.load(path)
    with pytest.raises(ValueError, match="seeds"):
        census("other", soups, checkpoint=path)


def test_an_error_keeps_the_soups_before_it() -> None:
    with pytest.raises(MemoryError) as caught:
        census("k", 300, rule="highlife", max_memory=100_000)
    assert caught.value.census == census("k", caught.value.census.soups, rule="highlife")


def test_a_failed_save_is_logged_and_loses_nothing(tmp_path: Path, caplog, monkeypatch) -> None:
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    folder = tmp_path / "saves"

    def remove(*_progress) -> None:
        shutil.rmtree(folder, ignore_errors=True)

    folder.mkdir()
    found = lifeleap.search_ship("2c/4", 5, checkpoint=folder / "a.json", progress=remove)
    assert found.result == "found"
    folder.mkdir()
    assert census("k", 9, checkpoint=folder / "a.json", progress=remove) == census("k", 9)
    assert [it.message.startswith("cannot write") for it in caplog.records] == [True, True]


def test_a_stopped_census_outlives_a_failed_save(tmp_path: Path, caplog, monkeypatch) -> None:
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    folder = tmp_path / "saves"
    folder.mkdir()

    def remove(_done: int) -> None:
        shutil.rmtree(folder, ignore_errors=True)

    counted = census("k", 10**15, checkpoint=folder / "a.json", time_limit=0.05, progress=remove)
    assert counted == census("k", counted.soups)
    assert [it.message.startswith("cannot write") for it in caplog.records] == [True]
