import pickle
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import tickpath

EXAMPLES = Path(__file__).parents[2] / "examples/shift"
SITE = EXAMPLES / "site.toml"
HALL = {"map": "p....\np...A", "fleet": {"robots": 2, "park": "p"}}


def run_example(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_record_verifies_and_repeats():
    record = tickpath.simulate(SITE, "5min", robots=6, late="5%:2s", seed=3)
    assert (record.status, record.robots, record.seconds) == ("finished", 6, 300)
    assert record.to_json() == tickpath.simulate(SITE, "5min", robots=6, late="5%:2s", seed=3).to_json()
    assert tickpath.verify(SITE, record)
    assert not tickpath.verify(SITE, record.to_dict() | {"finished": record.finished + 1})


def test_orders_come_from_a_frame_and_go_back_to_one():
    orders = pd.DataFrame({"name": ["a", "b"], "from_x": [2, 3], "from_y": [0, 0], "release": [0, 20], "to": "A"})
    jobs = pd.DataFrame(tickpath.simulate(HALL | {"job": orders}).columns())
    assert jobs["name"].tolist() == ["a", "b"]
    assert (jobs["dropped"] > jobs["release"]).all()


def test_a_record_pickles_whole(tmp_path):
    record = tickpath.simulate(SITE, "2min")
    copy = pickle.loads(pickle.dumps(record))
    assert (str(copy), copy.row()) == (str(record), record.row())
    for name, own in [("first.svg", record), ("second.svg", copy)]:
        own.save(tmp_path / name)
    assert (tmp_path / "first.svg").read_text() == (tmp_path / "second.svg").read_text()


@pytest.mark.parametrize(
    ("keywords", "words"), [({"late": 0.05}, "5%:2s"), ({"robots": 0}, "robots"), ({"time": "1m/s"}, "unit")]
)
def test_bad_keywords_are_named(keywords, words):
    with pytest.raises(tickpath.InputError, match=words):
        tickpath.simulate(SITE, **keywords)


def test_a_dispatcher_refuses_what_cannot_be():
    dispatcher = tickpath.Dispatcher(HALL)
    dispatcher.add_job((2, 0), "A", name="box")
    for call, words in [
        (lambda: dispatcher.add_job((2, 0), "A", name="box"), "two jobs"),
        (lambda: dispatcher.report("0", 5), "cannot have finished"),
        (lambda: dispatcher.orders("7"), "no robot is named"),
    ]:
        with pytest.raises(tickpath.InputError, match=words):
            call()
    dispatcher.advance(20)
    assert dispatcher.jobs()[0]["dropped"] is not None


def test_the_live_example_finishes_every_job():
    orders = len((EXAMPLES / "orders.csv").read_text().splitlines()[1:])
    assert run_example("live.py").startswith(f"{orders + 1} jobs were done")


def test_the_sweep_has_a_row_for_each_layout_and_size():
    layouts = [SITE, EXAMPLES / "one-way.toml"]
    printed = run_example("sweep.py", *layouts, "--robots", "4", "8", "--seeds", "2", "--for", "3min")
    assert len(re.findall("finished", printed)) == 4
