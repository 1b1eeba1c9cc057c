"""What the player decides in a fight. At Dexterity 7, Ada has three actions and punches at +10."""

from tests.systems.unisystem.table import ada, dummy

QUICK = ada(dex=7)
FRAIL = dummy(name="wisp", life=1, undead=True)


def test_actions_left_when_a_foe_falls_go_to_the_next_at_the_usual_penalty(fight):
    table = fight(FRAIL, dummy(), hero=QUICK, dice=[5]).do("punch")
    assert table.totals == [15, 13, 11]
    assert table.foe(1).body.damage == (6 + 3) + (6 + 2)


def test_they_do_not_go_unasked_to_an_innocent(fight):
    table = fight(FRAIL, dummy(innocent=True), hero=QUICK, dice=[5]).do("punch")
    assert table.totals == [15]


def test_they_do_not_go_to_a_foe_who_is_out_of_reach(fight):
    rusher, archer = FRAIL | {"speed": 90}, dummy(attacks=[{"weapon": "bow"}])
    table = fight(rusher, archer, hero=QUICK, distance=40, dice=[5]).do("defend", "punch")
    assert (table.totals, table.foe(0).standing) == ([15], False)
