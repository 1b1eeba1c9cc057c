"""The lore, and the clues that are dealt from it. The expected values are the design's own."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from gravelight.cases.dealing import deal
from gravelight.cases.pairing import choose_pairing
from gravelight.cases.request import Request
from gravelight.cases.shelf import bundled, lore

BOOK = {"banshee", "changeling", "ghost", "ghoul", "hate", "mummy", "vampire", "werewolf", "zombie"}


def dealt(seed, **asked):
    pairing = choose_pairing(Request(seed, (), **asked), bundled())
    return pairing, deal(pairing, Random(seed))


def test_any_creature_has_two_signs_that_any_other_lacks():
    assert set(lore().creatures) == BOOK
    for one, other in permutations(lore().creatures.values(), 2):
        assert len(set(one.signs) - set(other.signs)) >= 2, (one.name, other.name)


@pytest.mark.parametrize("plot", bundled().plots)
def test_each_wrong_answer_is_ruled_out_twice_and_no_clue_settles_a_question(plot):
    for seed in range(40):
        pairing, case = dealt(seed, plot=plot)
        truth = case.truth
        wrong = {
            "what": set(truth.decoys),
            "who": set(truth.innocents),
            "where": set(pairing.setting.keys.lairs) - {truth.lair},
            "how": set(pairing.plot.keys.means) - {truth.means},
        }
        for question, candidates in wrong.items():
            own = [each for each in case.inferences if each.question == question]
            times = Counter(id for each in own for id in each.rules_out)
            assert set(times) == candidates
            assert min(times.values()) >= 2
            assert candidates not in [set(e.rules_out) for e in own if len(e.needs) == 1]


def test_a_true_sign_is_the_creatures_and_an_oddity_is_not():
    for seed in range(100):
        pairing, case = dealt(seed)
        signs = lore().creatures[case.truth.creature].signs
        assert {each.sign for each in case.clues if each.sign} <= set(signs)
        seeming = [each.seems.telling for each in case.false_leads]
        for oddity in pairing.setting.keys.oddities.values():
            assert oddity.seems not in seeming or oddity.sign not in signs


def test_the_culprit_lies_and_so_does_an_innocent_but_not_every_one():
    for seed in range(100):
        pairing, case = dealt(seed)
        texts = {each.telling.text for each in case.clues}
        alibis = {id: pairing.setting.keys.people[id].alibi for id in case.truth.suspects}
        liars = {id for id, alibi in alibis.items() if alibi.if_false in texts}
        assert {id for id, alibi in alibis.items() if alibi.brazens in texts} == {
            case.truth.culprit
        }
        assert {id for id, e in alibis.items() if e.owns_up in texts} == liars - {
            case.truth.culprit
        }
        assert case.truth.culprit in liars
        assert len(liars) in (2, 3)


def test_the_prey_is_no_suspect():
    for seed in range(100):
        truth = dealt(seed)[1].truth
        assert len({*truth.suspects, truth.prey, truth.bystander}) == 6


def test_no_banshee_is_offered_where_there_are_no_dolmens():
    setting = next(id for id, each in bundled().settings.items() if not each.keys.has)
    assert all(
        "banshee" not in dealt(seed, setting=setting)[1].truth.creatures for seed in range(40)
    )


def test_the_prey_is_not_someone_at_the_partys_lodging():
    for seed in range(60):
        pairing, case = dealt(seed)
        assert pairing.setting.keys.people[case.truth.prey].place != "lodging"
