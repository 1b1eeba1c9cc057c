"""Evil Eye, Hound, Influence and the keen."""

import pytest

from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from tests.systems.chill.evil.adept import (
    DAY,
    FAILS,
    HOUR,
    ROLL,
    Witness,
    adept,
    use,
    victim,
    wait,
    will,
)
from tests.systems.chill.fight.table import MISS, armed

BOB = {"bob": will(150)}
FOUND = {"say": "{'found' if found_by('thing') else 'not yet'}"}
HATE = use("influence", by="hate", who="ann")
KEEN = use("steal-life-force", by="banshee", who="ann")


def test_the_evil_eye_drains_each_hour_and_nothing_comes_back(haunt):
    seen = haunt(use("evil-eye"), wait(3 * HOUR - 1), dice=[ROLL["S"], 3, 4, 5, 6])
    assert (seen.body("ann").stamina, seen.being("ann").willpower) == (92, 70)
    assert seen.world.abroad["thing"].willpower == 170


@pytest.mark.parametrize("frail", ["stamina", "willpower"])
def test_the_evil_eye_ends_in_a_coma(haunt, frail):
    steps = use("evil-eye", who="ann"), wait(2 * HOUR)
    seen = haunt(*steps, ann=victim({frail: 20}), others=BOB, dice=[1, *[10] * 4, 5])
    assert seen.body("ann").state == "coma"


def test_it_stands_and_stares_for_the_round_and_the_victim_attacks_at_minus_10(duel):
    table = duel(adept("evil-eye", attacks=3)).play("punch", dice=[ROLL["S"], MISS])
    assert (len(table.by("thing")), table.modifiers("ann")) == (1, {"evil eye": -10})


def test_it_does_not_move_while_it_stares(duel):
    table = duel(adept("evil-eye"), distance=50)
    before = table.x("thing")
    assert table.rest([FAILS]).x("thing") == before


def test_a_doctor_stops_the_drain_but_does_not_cure_it(haunt):
    doctor = {"bob": victim(skills={"medicine": "student"})}
    seen = haunt(use("evil-eye", who="ann"), others=doctor, dice=[1], choices={"a": [wait(DAY)]})
    seen.play("party:doctor").play("a")
    assert (seen.has(), seen.body("ann").stamina) == ({"evil-eye"}, 100)


@pytest.mark.parametrize(("degree", "days"), [("S", 30), ("L", 60), ("M", 365), ("H", 730)])
def test_hound_lasts_by_degree(haunt, degree, days):
    assert haunt(use("hound"), wait(days * DAY - 1), dice=[ROLL[degree]]).has() == {"hounded"}
    assert haunt(use("hound"), wait(days * DAY), dice=[ROLL[degree]]).has() == set()


def test_the_worst_of_hound_never_ends(haunt):
    assert haunt(use("hound"), wait(3650 * DAY), dice=[ROLL["C"]]).has() == {"hounded"}


def test_what_hounds_them_arrives_in_two_weeks(haunt):
    seen = haunt(use("hound"), wait(14 * DAY - 1), FOUND, wait(1), FOUND, dice=[ROLL["S"]])
    assert seen.told == ["not yet", "found"]


def test_it_goes_first_for_the_one_whom_it_hounds(duel):
    before = [use("hound", who="bob", sure=True)]
    table = duel({}, others=BOB, distance=20, before=before, opening=[1])
    assert table.intent("The thing") == "goes for Bob"


@pytest.mark.parametrize(
    ("rolls", "level"),
    [(["S"], 1), (["L"], 2), (["M"], 3), (["H"], 4), (["C"], 5), (["H", "S"], 4), (["S", "H"], 4)],
)
def test_influence_only_ever_deepens(haunt, rolls, level):
    steps = [use("influence")] * len(rolls)
    seen = haunt(*steps, wait(30 * DAY), {"say": "{influence('thing')}"}, dice=map(ROLL.get, rolls))
    assert seen.told == [str(level)]


def test_a_failure_breaks_the_influence(haunt):
    assert haunt(use("influence"), use("influence"), dice=[ROLL["C"], FAILS]).has() == set()


def in_thrall(duel, degree, **keys):
    before = [use("influence", who="ann", sure=True)]
    return duel({"move": 5}, victim(), BOB, before=before, opening=[ROLL[degree]], **keys)


@pytest.mark.parametrize("degree", ["S", "L"])
def test_slight_influence_leaves_them_their_own_orders(duel, degree):
    assert in_thrall(duel, degree, feet=25).game.prompt.text == "Ann"


def test_marked_influence_stops_them_fighting_and_says_so_once(duel):
    table = in_thrall(duel, "M", feet=25)
    assert (table.game.prompt.text, table.said("no word against")) == ("Bob", True)
    assert (table.rest().by("ann"), table.said("no word against")) == ([], False)


def test_high_influence_draws_them_to_its_side(duel):
    table = in_thrall(duel, "H", map=">@@.....!").rest()
    assert (table.x("thing") - table.x("ann"), table.by("ann")) == (1, [])


def test_control_turns_them_on_their_friends(duel):
    table = in_thrall(duel, "C", feet=25).rest([MISS])
    assert [check.what for check in table.checks] == ["Ann attacks Bob"]


def test_any_success_turns_an_animal(duel):
    table = duel(adept("influence", willpower=30), map=">@@.._!", allies="wolf").rest([99])
    assert table.has("wolf") == {"influenced"}
    table.play("other", "rest", dice=[MISS], exact=False)
    assert table.by("wolf")[0].what == "The wolf attacks Ann"


def test_what_has_no_body_must_touch_them_first_and_then_need_not(duel):
    spirit = adept("influence", incorporeal=True, strikes=False, move=10)
    assert duel(spirit, distance=50).rest().spent == 0
    before = [use("influence", sure=True)]
    table = duel(spirit, distance=50, before=before, opening=[ROLL["S"]]).rest([ROLL["L"]])
    assert table.being("ann").has("influenced").degree == "L"


def test_the_blind_cannot_meet_its_eye(haunt):
    assert haunt(use("blind"), use("influence"), dice=[1]).has() == {"blind"}


def hated(haunt, *steps, dice):
    return haunt(HATE, *steps, others=BOB, dice=dice)


def test_a_hate_comes_each_midnight_and_tightens_its_grip(haunt):
    assert hated(haunt, wait(12 * HOUR - 1), dice=[ROLL["S"]]).has() == {"influenced"}
    seen = hated(haunt, wait(36 * HOUR), dice=[ROLL["S"], ROLL["M"], ROLL["L"]])
    assert seen.being("ann").has("influenced").degree == "M"


def test_its_whisper_spoils_the_nights_sleep(haunt):
    steps = {"hurt": {"willpower": 4}, "who": "ann"}, wait(12 * HOUR), {"sleep": "6h"}
    assert hated(haunt, *steps, dice=[ROLL["S"]] * 2).being("ann").willpower == 76


def test_a_failed_whisper_frees_them(haunt):
    assert hated(haunt, wait(3 * DAY), dice=[ROLL["H"], FAILS]).has() == set()


def test_in_control_the_hate_has_its_way_and_lets_go(haunt):
    seen = hated(haunt, wait(DAY), dice=[ROLL["S"], ROLL["C"], 50, 2])
    assert (seen.checks[-1].what, seen.has()) == ("Ann attacks Bob", set())


def test_the_least_keen_shakes_them_and_spoils_three_nights(haunt):
    def after(sleep):
        return haunt(KEEN, {"sleep": sleep}, dice=[ROLL["S"], 10, 10]).being("ann").willpower

    assert (after("66h"), after("80h")) == (60, 80)


def test_a_keen_costs_the_banshee_50(haunt):
    assert haunt(KEEN, dice=[FAILS]).world.abroad["banshee"].willpower == 85


@pytest.mark.parametrize(
    ("degree", "dice", "hours"), [("L", [2, 3, 4], 9), ("M", [2, 3], 10), ("H", [2, 3], 10)]
)
def test_a_trance_comes_in_2d10_hours_and_passes(haunt, degree, dice, hours):
    def after(seconds, *more):
        return haunt(KEEN, wait(seconds), others=BOB, dice=[ROLL[degree], 1, 4, *more])

    assert after(5 * HOUR - 1).being("ann").conscious
    assert (
        after(5 * HOUR, *dice).has() == after((5 + hours) * HOUR - 1, *dice).has() == {"entranced"}
    )
    mad = degree == "H"
    woken = after((5 + hours) * HOUR, *dice, 6, 6, *[3] * mad)
    assert (woken.being("ann").willpower, woken.has()) == (68, {"nightmares", *["mad"] * mad})
    assert not mad or woken.until("mad") == (5 + hours + 3) * HOUR


def rapt(haunt, *steps, dice=()):
    return haunt(KEEN, wait(400 * DAY), *steps, others=BOB, dice=[ROLL["C"], 1, 1, *dice])


def test_the_rapt_do_not_wake_by_themselves(haunt):
    assert (
        not rapt(haunt, {"treat": "all"}, {"restore": "all", "who": "each"}).being("ann").conscious
    )


def test_the_right_dolmen_brings_them_home_mad_for_a_while(haunt):
    assert rapt(haunt, {"dolmen": True}, dice=[4]).has() == {"mad"}
    assert rapt(haunt, {"dolmen": True}, wait(4 * HOUR), dice=[4]).being("ann").able


def test_the_wrong_dolmen_loses_them_for_good(haunt):
    assert not rapt(haunt, {"dolmen": False}).being("ann").alive


def reloaded(seen, folder):
    saves = Saves(folder)
    saves.save(Playthrough.begin(seen.game), "here")
    game = saves.load(saves.find("here")).game
    assert game.position.state == seen.game.position.state
    return Witness(game, exact=False)


@pytest.mark.parametrize(
    ("step", "dice", "seconds", "later", "label", "cure"),
    [
        (use("evil-eye", who="ann"), [1], HOUR, [2, 3], "evil eye", "Restore Stamina"),
        (use("hound", who="ann"), [1], 14 * DAY, [], "hounded", "Mental Shield twice"),
        (HATE, [99], 12 * HOUR, [89], "influenced", "Restore Willpower"),
        (KEEN, [89, 1, 1], 2 * HOUR, [5, 5], "keened for", "Mental Shield"),
        (use("blind", who="ann"), [1], DAY, [], "blind", "Luck check"),
    ],
)
def test_it_is_on_the_sheet_and_runs_on_after_a_load(
    haunt, saves_folder, step, dice, seconds, later, label, cure
):
    seen = haunt(step, others=BOB, dice=dice, choices={"wait": [wait(seconds)]})
    loaded = reloaded(seen, saves_folder)
    rows = dict(row for section in loaded.game.sheets()[0].sections for row in section.rows)
    assert label in loaded.game.statuses()[0].conditions
    assert any(cure in text for pair in rows.items() for text in pair)
    before = loaded.being("ann").conditions
    assert loaded.play("wait", dice=later).world == seen.play("wait", dice=later).world
    assert (loaded.being("ann").conditions != before) == (label != "blind")


def test_a_snare_a_fog_and_its_spent_willpower_survive_a_load(haunt, saves_folder):
    steps = use("blind", trigger="door"), use("wave-of-fog", stages=2)
    seen = haunt(*steps, dice=[1] * 5, choices={"open": [{"spring": "door"}]})
    loaded = reloaded(seen, saves_folder).play("open", dice=[1])
    assert (loaded.has(), loaded.stage("wave-of-fog"), loaded.spent) == ({"blind"}, 2, 52)


def test_a_fight_saved_while_a_gun_heats_goes_on_after_a_load(duel, saves_folder):
    table = duel(adept("white-heat"), victim(**armed("revolver")), feet=25).rest([1]).rest([1])
    assert "revolver" in reloaded(table, saves_folder).rest([1, 5]).stance("ann").lying
