"""The oracle's page has the odds that every roll of the dice gives, and its examples work."""

import re
from collections import Counter

import pytest

from gravelight.core.dice import Dice
from gravelight.core.oracle.answers import ODDS, roll_verdict
from gravelight.core.oracle.scenes import FIRST_TENSION, TENSIONS, roll_opening, tension_after
from gravelight.core.referee import Referee
from gravelight.engine.free.oracle.sources import system_tables
from gravelight.engine.registry import find_system, installed_systems
from gravelight.storage.own_tables import read_own_tables
from tests.docs.pages import read

PAGE = read("players/oracle.md")


def rows_under(header):
    lines = PAGE[PAGE.index(header) :].split("\n\n")[0].split("\n")[2:]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def numbers(*cells):
    return [int(each) for each in re.findall(r"\d+", " ".join(cells))]


def verdicts(odds, tension):
    return {f: roll_verdict(Referee(Dice(forced=(f,))), odds, tension) for f in range(1, 101)}


def openings(tension):
    return [roll_opening(Referee(Dice(forced=(face,))), tension) for face in range(1, 11)]


def test_the_odds_of_each_answer():
    order = [(True, "and"), (True, ""), (True, "but"), (False, "but"), (False, ""), (False, "and")]
    printed = {
        (odds, tension): numbers(*cells)
        for odds, tensions, *cells in rows_under("| Odds | Tension |")
        for tension in numbers(tensions)
    }
    assert printed.keys() == {(odds, tension) for odds in ODDS for tension in TENSIONS}
    for case, chances in printed.items():
        counts = Counter(verdict[:2] for verdict in verdicts(*case).values())
        assert [counts[each] for each in order] == chances


def test_the_rolls_that_give_each_answer():
    for odds, yes_on, _ in rows_under("| Odds | Yes on |"):
        for name, ands, buts, events in rows_under("| Tension | And,"):
            for face, verdict in verdicts(odds.strip("`"), *numbers(name)).items():
                assert verdict.is_yes == (face <= numbers(yes_on)[1])
                assert (verdict.twist == "and") == (face % 10 in numbers(ands))
                assert (verdict.twist == "but") == (face % 10 in numbers(buts))
                assert verdict.brings_an_event == (face % 10 in numbers(events))


def test_the_odds_of_each_opening_and_of_each_tension_in_a_long_game():
    rolled, shares = {tension: openings(tension) for tension in TENSIONS}, {FIRST_TENSION: 100.0}
    for _ in range(100):
        before, shares = shares, dict.fromkeys(TENSIONS, 0.0)
        for tension, share in before.items():
            for opening in rolled[tension]:
                shares[tension_after(opening, tension)] += share / 10
    kinds = ("expected", "altered", "interrupted")
    assert [numbers(*row) for row in rows_under("| Tension | As expected |")] == [
        [tension, *(10 * rolled[tension].count(kind) for kind in kinds), round(shares[tension])]
        for tension in TENSIONS
    ]


@pytest.mark.parametrize("system", installed_systems())
def test_the_odds_of_each_kind_of_event(system):
    table = system_tables(find_system(system))["event"]
    counts = Counter(table.rows[table.index_at(face)].text for face in range(1, 11))
    kinds = ("thread", "person", "place", "trouble", "luck")
    printed = numbers(*(row[1] for row in rows_under("| An event is about |")))
    assert table.dice == "1d10"
    assert [10 * counts[f"{{event {kind}}}"] for kind in kinds] == printed


def test_the_example_tables_load(tmp_path):
    (tmp_path / "tables").mkdir()
    for kind, text in re.findall(r"```(csv|markdown|toml)\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / "tables" / f"road.{kind}").write_text(text, "utf-8")
    found = read_own_tables(tmp_path, "harn")
    assert found["table-faults"] == {"all": []}
    assert set(found["tables"]) == {"road", "inn", "omens", "moods", "loot"}
