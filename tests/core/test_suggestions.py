"""A slip is answered with the word that was meant, and an unrelated word with none."""

import pytest

from gravelight.core.matching import nearest

NAMES = """
text title again choices goto ending retreat place safe when once locked say set add give take
reveal random forget call stay check success failure strength difficulty message weather start
format party summary cellar great-hall prescient-dream paul-wysocki all axe fall light sleep
""".split()  # noqa: SIM905

SLIPS = """
txet:text tex:text titel:title agian:again choises:choices choice:choices chioces:choices
go_to:goto Goto:goto endng:ending endings:ending retreet:retreat wehn:when onse:once lockd:locked
saay:say giv:give giving:give taking:take reveel:reveal revealed:reveal randum:random
forgot:forget chek:check cheque:check sucess:success succes:success sucsess:success failiure:failure
faliure:failure strenght:strength stregnth:strength str:strength dificulty:difficulty
diffuculity:difficulty wether:weather strat:start sumary:summary celar:cellar seller:cellar
cellars:cellar old-cellar:cellar hall:great-hall hall-great:great-hall grate-hall:great-hall
dreem:prescient-dream paul:paul-wysocki wysocki:paul-wysocki al:all ax:axe ttext:text heck:check
lite:light
""".split()  # noqa: SIM905

UNRELATED = """
return regret repeat restart passage massive night right wall tall stitch sticky display finish
divert tunnel temp knot link label water feather other pantry formal_dinner change chance cheese
make cake live next then seven length ring thing render order hunger
""".split()  # noqa: SIM905


@pytest.mark.parametrize(("typed", "meant"), [each.split(":") for each in SLIPS])
def test_a_slip_gets_the_word_that_was_meant(typed, meant):
    assert nearest(typed, NAMES) == meant


def test_an_unrelated_word_gets_no_suggestion():
    assert {word: near for word in UNRELATED if (near := nearest(word, NAMES))} == {}


def test_the_fewest_slips_win():
    assert nearest("chamber12", ["chamber21x", "chambers12", "chamber"]) == "chambers12"
