"""An author's own settings and plots: each fault is told at its line."""

import pytest

from gravelight.cases.shelf import DATA
from gravelight.cases.slots import filled

SETTING, PLOT = "settings/skerrow.setting.toml", "plots/lodger.plot.toml"
PLACE = 'name = "the bar"\ntext = "Dim."\nagain = "Dim."\nnothing = "Dust."'


@pytest.fixture
def own(tmp_path):
    """Copies a bundled part, with one change. Returns it, and the line of the change."""

    def copy(part, old="format = 1", new="format = 1"):
        text = (DATA / part).read_text(encoding="utf-8")
        path = tmp_path / "parts" / ("own." + part.partition(".")[2])
        path.parent.mkdir(exist_ok=True)
        path.write_text(text.replace(old, new, 1), encoding="utf-8")
        return path, text[: text.index(old)].count("\n") + 1

    return copy


def test_slots_are_filled_in_keys_and_text_with_their_capitals():
    slots = {"lair": "the mill", "prey.they": "she", "line": "<Prey.they> ran.", "all": [1, 2]}
    data = {"at-<lair>": ["<Lair> is shut. <line>", "<all>", "<nothing>"]}
    assert filled(data, slots) == {
        "at-the mill": ["The mill is shut. She ran.", [1, 2], "<nothing>"]
    }


def test_a_slot_within_its_own_value_is_left_unfilled():
    assert filled("<a>", {"a": "one <b>", "b": "two <a>"}) == "one two <a>"


@pytest.mark.parametrize(
    ("part", "old", "new", "told"),
    [
        (SETTING, 'era = "victorian"', 'era = "regency"', "victorian"),
        (SETTING, 'contact = "tyson"', 'contact = "fearon"', "person without a secret"),
        (SETTING, 'place = "water"', 'place = "watre"', "water"),
        (SETTING, 'fits = ["bobbin", "folly"]', 'fits = ["bobbin", "foly"]', "folly"),
        (SETTING, "poor\n<dead>", "poor <deed>\n", "no slot <deed>"),
        (PLOT, 'creature = "vampire"', 'creature = "vampyre"', "vampire"),
        (PLOT, 'sign = "strength"', 'sign = "noon"', "no sign of the vampire"),
        (PLOT, 'fits = ["piano", "samples"]', 'fits = ["piano"]', "settle the question alone"),
        (PLOT, 'goto = "first-window"', 'goto = "first-widow"', "first-window"),
        (PLOT, 'base = "wolf"', 'base = "wolff"', "wolf"),
        (SETTING, 'town = "Skerrow"', 'town = "<Town>"', "<Town> cannot be used here"),
        (SETTING, "[places.shop]", f"[places.drink]\n{PLACE}\n[places.shop]", "needs another id"),
        (SETTING, "yard = '''", "yard = '''x", "nothing on a map"),
        (PLOT, '"the long clock"', '"the <chosen>"', "<chosen> cannot be used here"),
        (PLOT, '"The body"', '"<Allies>"', "<allies> is not text"),
        (PLOT, '"The body"', '"<opening.dead>"', "no slot <opening.dead>"),
        (PLOT, "[nodes.tease-man]", '[nodes."<allies>"]', "<allies> is not text"),
        (PLOT, '"medicine", "forensics"', '"medecine"', "medicine"),
        (PLOT, "[arenas.yard]", "[[arenas.yard]]", "'yard' must be a table"),
        (PLOT, "[vars]", "[vars.odd]\n[vars]", "odd"),
        (PLOT, "[vars]", "[[vars]]", "'vars' must be a table"),
        (PLOT, "[vars]", "[nodes.square.do]\n[vars]", "'do' must be a list"),
        (PLOT, "[[nodes.at-shop.choices]]", "[nodes.at-shop.choices]", "[[double brackets]]"),
        (PLOT, 'base = "wolf"', "base = 1984-01-01", "must be text"),
    ],
)
def test_a_faulty_part_is_refused_at_its_line_and_nothing_is_written(
    gravelight, own, tmp_path, part, old, new, told
):
    path, line = own(part, old, new)
    setting, plot = ("own", "lodger") if part == SETTING else ("skerrow", "own")
    asked = ("--setting", setting, "--plot", plot)
    result = gravelight("case", "-o", tmp_path / "out", "--parts", path, *asked, "--seed", 1)
    assert result.exit_code != 0
    assert f"{path.name}:{line}:" in result.output
    assert told in result.output
    assert not (tmp_path / "out").exists()


def test_a_plot_is_told_which_scene_it_lacks(gravelight, own):
    path, _ = own(PLOT, "[nodes.reversal]", "[nodes.twist]")
    assert "a plot needs [nodes.reversal]" in gravelight("check", path).output


def test_check_tries_a_part_in_every_pairing(gravelight, own, monkeypatch):
    from gravelight.cases import trial
    from gravelight.cases.shelf import bundled

    tried = []
    monkeypatch.setattr(trial, "findings_in", lambda case: tried.append(case.pairing) or [])
    assert gravelight("check", own(PLOT)[0]).exit_code == 0
    assert {(e.setting.id, e.plot.id) for e in tried} == {(id, "own") for id in bundled().settings}


def test_a_plot_that_fits_nowhere_is_reported(gravelight, own):
    path, line = own(PLOT, 'creature = "vampire"', 'needs = ["volcano"]\ncreature = "vampire"')
    result = gravelight("check", path)
    assert f"{path.name}:{line}:" in result.output
    assert "no setting" in result.output
