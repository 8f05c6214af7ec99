"""The schema accepts what the reader accepts, and refuses the numbers that the reader refuses."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import tomli

import tickpath

ROOT = Path(__file__).parents[2]
VALIDATOR = jsonschema.Draft7Validator(json.loads((ROOT / "docs/level.schema.json").read_text()))
LEVEL_FOLDERS = [ROOT / "examples", ROOT / "docs", *ROOT.glob("crates/*/tests")]


def files(pattern):
    return [path for folder in LEVEL_FOLDERS for path in folder.rglob(pattern)]


def complaints(level):
    return [error.message for error in VALIDATOR.iter_errors(level)]


def test_every_valid_case_fits():
    cases = [json.loads(line) for path in files("*.jsonl") for line in path.read_text().splitlines()]
    valid = [case for case in cases if "level" in case and case["ticks"] != "error"]
    assert len(valid) > 100
    for case in valid:
        assert not complaints(case["level"]), case["name"]


def test_every_level_file_fits():
    paths = files("*.toml")
    assert paths
    for path in paths:
        # A base leaves the map to the levels that extend it.
        of_a_level = {"map": ""} if path.name == "rules.toml" else {}
        assert not complaints(of_a_level | tomli.loads(path.read_text(encoding="utf-8"))), path


def test_every_level_and_part_of_one_in_the_docs_fits():
    pages = [ROOT / "README.md", *files("*.md")]
    texts = [page.read_text(encoding="utf-8") for page in pages]
    blocks = [block for text in texts for block in re.findall(r"```toml\n(.*?)```", text, re.DOTALL)]
    levels = [level for level in map(tomli.loads, blocks) if "dependencies" not in level]
    assert levels
    for level in levels:
        assert not complaints({"map": "@!"} | level), level


def test_only_a_level_that_extends_may_leave_keys_to_its_base():
    for part in ({}, {"map": {"negate": True}}, {"map": "@!", "ice": {"ticks": 0}}):
        assert complaints(part)
        assert not complaints({"extends": "common.toml"} | part)


@pytest.mark.parametrize("place", [{"metres": [1.5, -2]}, {"object": "start"}, {"from": [0, 0], "to": [1, 1]}])
def test_each_kind_of_place_fits(place):
    assert not complaints({"map": {"file": "a.tmx", "wall_tiles": [1]}, "start": {"at": place}, "goal": {"at": place}})


@pytest.mark.parametrize(
    "part",
    [
        {"body": {"trun": 1}},
        {"body": {"step": 0}},
        {"legend": {"~": 0}},
        {"legend": {"~": 1_000_001}},
        {"start": {"tick": 10**12 + 1}},
        {"item": [{"at": [1, 0], "dwell": 1_000_001}]},
        {"gate": [{"at": [1, 0], "period": 0, "closed": {"from": 0}}]},
        {"gate": [{"at": [1, 0], "closed": {"from": 10**12 + 1}}]},
        {"guard": [{"route": [[1, 0], [2, 0]], "phase": 10**12 + 1}]},
    ],
)
def test_both_refuse_a_wrong_key_or_number(part):
    level = {"map": "@~.!", "legend": {"~": 2}} | part
    assert complaints(level)
    with pytest.raises(tickpath.InputError):
        tickpath.solve(level)
