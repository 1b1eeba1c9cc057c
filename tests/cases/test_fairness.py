"""A small seeded sample of what benchmarks/cases.py measures."""

from statistics import mean

import campaign
import cases
import pytest

from gravelight.cases.shelf import bundled

SETTINGS, PLOTS = bundled().settings, bundled().plots


def pairings():
    """Every setting once, and every plot at least once."""
    unused = list(PLOTS)
    for setting in SETTINGS.values():
        fitting = [each.id for each in bundled().plots_for(setting)]
        fresh = [each for each in unused if each in fitting]
        plot = min(fresh or fitting, key=lambda id: -len(PLOTS[id].keys.needs))
        unused = [each for each in unused if each != plot]
        yield setting.id, plot
    yield from (("", plot) for plot in unused)


@pytest.mark.parametrize(("seed", "pairing"), list(enumerate(pairings())), ids=str)
def test_a_case_is_proved_and_no_bot_is_stuck_in_it(seed, pairing):
    setting, plot = pairing
    findings, results = cases.try_seed(seed, plot, setting)
    assert findings == []
    assert all(each.ending for each in results)


def test_reasoning_wins_where_care_alone_does_not():
    games = []
    for seed in range(0, 24, 2):  # the even seeds have parties of four
        party, case = cases.drafted(seed)
        adventure = cases.loaded(case)
        ends = (
            cases.played(adventure, party, seed, each)[0].node for each in ("sleuth", "careful")
        )
        games.append([adventure.nodes[each].ending == "victory" for each in ends])
    sleuth, careful = map(mean, zip(*games, strict=True))
    assert sleuth >= 0.5
    assert sleuth >= 2 * careful


def test_nothing_before_the_first_clue_tells_an_answer():
    for hit, chance in cases.guesses(1200).values():
        assert hit < chance + 0.08


def test_a_series_of_eight_repeats_little():
    assert campaign.share(campaign.campaign(0, 8)[0]) < 0.15


def test_there_is_enough_to_choose_from():
    eras = [each.keys.era for each in SETTINGS.values()]
    assert min(eras.count("victorian"), eras.count("modern")) >= 8
    assert len({each.keys.country for each in SETTINGS.values()}) >= 8
    assert len(PLOTS) >= 12
    assert len({each.keys.creature for each in PLOTS.values()}) == 9
    for plot in PLOTS.values():
        assert sum(plot.keys.fits(each.keys) for each in SETTINGS.values()) >= 4
