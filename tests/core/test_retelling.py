"""Rolls and notes are retold from their beats."""

import re
from itertools import pairwise
from textwrap import wrap

import pytest
from hypothesis import given
from hypothesis.strategies import booleans, lists, sampled_from

from gravelight.core.beats import DAUNTS, DISARMED, FLOORED, PRONE, WORKING, Beat
from gravelight.core.dice import Dice
from gravelight.core.events import Answer, Check, Ending, Heading, Note, Paragraph, Roll
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.core.retelling.story import Retelling, retold
from gravelight.storage.plain_data import dump, restore

WORDS = {
    "any": {
        "hit": ["{who} hits {whom}."],
        "miss": ["{who} misses."],
        "all_miss": ["{who} all miss."],
        "holds": ["{who} {holds|hold}"],
        "runs": ["{who} {runs|run}"],
        "closes": ["{who} {closes|close} in."],
        "power": ["{who} casts {what}.", "The air chills."],
        "burns": ["{who} burns."],
        "prays": ["{who} prays."],
        "succeeds": ["{who} manages {what}."],
        "takes": ["{who} {takes|take} {what}."],
        "holds_off": ["{who} holds off {whom}."],
        "wears_down": ["{who} {wears|wear} {whom} down."],
        "bolt": ["{who} burns {whom}."],
        "plays": ["{who} plays {what}."],
        "stalemate": ["Nothing changes."],
    },
    "wolf": {"hit": ["{who} bites {whom}.", "{who} mauls {whom}."]},
    "rat": {"closes": ["{who} {creeps|creep} up."]},
}


def note(*beat, text="As told.", **more):
    return Note(text, beat=Beat(*beat, **more))


def harm(who, amount, what="Stamina"):
    return note("harm", who, what=what, amount=amount)


def hit(who, whom, how="hit", **more):
    return note("attack", who, how, whom=whom, **more)


def check(who, result, **more):
    return Check(who, who, "Tracking", 50, (), 50, 10, 40, result, True, **more)


def view(*events):
    return [each.text for each in retold(events, [WORDS])]


def test_a_blow_is_told_with_its_cost_and_without_its_working():
    location = Roll("Location", "1d100", (4,), 4, beat=WORKING)
    events = (hit("Ada", "the wolf"), location, harm("the wolf", 5), harm("the wolf", 0, "a cut"))
    (retelling,) = retold(events, [WORDS])
    assert retelling.text == "Ada hits the wolf (−5 Stamina, a cut)."
    assert retelling.events == events


def test_blows_that_are_alike_share_a_sentence_and_harm_to_another_does_not():
    events = [hit("Ada", "Ben"), harm("Ben", 2), hit("Ada", "Ben"), harm("Ben", 3), harm("Cy", 1)]
    assert view(*events) == ["Ada hits Ben (2 hits: −5 Stamina). Cy: −1 Stamina."]


def test_harm_with_a_cause_of_its_own_is_not_put_down_to_the_last_blow():
    burn = note("harm", "Ben", "burns", what="Stamina", amount=3)
    trap = note("goal", "Cy", "succeeds", what="the trap")
    assert view(hit("Ada", "Ben"), harm("Ben", 2), burn, trap, harm("Ben", 9)) == [
        "Ada hits Ben (−2 Stamina). Ben burns (−3 Stamina). Cy manages the trap (Ben: −9 Stamina)."
    ]


def test_an_aside_is_told_with_its_round_and_only_its_price_is_told_of_many():
    prayer = note("aside", "Ada", "prays", amount=1, price="Luck")
    assert view(prayer, hit("Ada", "Ben", "miss")) == ["Ada prays (−1 Luck). Ada misses."]
    assert view(Heading("Round 1"), prayer, Heading("Round 2"), prayer)[1:] == [
        "Along the way, Ada spends 2 Luck."
    ]


def test_one_event_can_be_both_a_blow_and_its_harm():
    referee = Referee(Dice(0))
    for amount in (2, 3):
        referee.note("")
        referee.mark_also(Beat("attack", "Ada", "hit", "Ben"))
        referee.mark_also(Beat("harm", "Ben", what="Stamina", amount=amount))
    saved = [restore(dump(each, Note), Note) for each in referee.events]
    assert view(*referee.events) == view(*saved) == ["Ada hits Ben (2 hits: −5 Stamina)."]


def test_a_miss_is_only_counted_beside_a_hit_on_the_same_foe():
    events = [hit("Ada", "Ben", "miss"), hit("Ada", "Ben"), harm("Ben", 2)]
    told = "Ada hits Ben (1 hit of 2: −2 Stamina)."
    assert view(*events) == [told]
    assert view(*[hit("Ada", "Cy", "miss")] * 2, *events) == [f"Ada misses (twice). {told}"]


def test_gains_are_told_as_they_come_and_added_up_over_many_rounds():
    gain = note("gain", "Ada", what="Stamina", amount=4, text="Ada rallies.")
    assert view(gain, gain) == ["Ada rallies. Ada rallies, again."]
    assert view(Heading("Round 1"), gain, Heading("Round 2"), gain)[1:] == [
        "Ada regains 8 Stamina."
    ]


def test_a_group_faces_fear_in_one_sentence():
    events = [note("trial", "Ada", "holds", what="fear"), note("trial", "Ben", "runs", what="fear")]
    events += [harm("Ben", 9, "Willpower"), note("move", "Ben", "closes")]
    events += [note("trial", "Cy", "holds", what="fear")]
    assert view(*events) == ["Ada and Cy hold; Ben runs (Ben: −9 Willpower)."]


def test_a_groups_losses_name_their_gauge_once():
    ada, ben = (note("trial", who, "runs", what="fear") for who in ("Ada", "Ben"))
    assert view(ada, harm("Ada", 2), ben, harm("Ben", 3)) == [
        "Ada and Ben run (Stamina: Ada −2, Ben −3)."
    ]
    assert view(ada, harm("Ada", 2), ben, harm("Ben", 2)) == ["Ada and Ben run (−2 Stamina each)."]


def test_a_power_is_told_before_the_rolls_against_it():
    events = note("trial", "Ada", "runs", what="dread"), note("power", "it", what="dread")
    assert view(*events) == ["As told. Ada runs."]


def test_a_standing_state_is_said_once():
    unharmed = note("state", "it", what="unharmed", text="It passes through.")
    assert view(hit("Ada", "it"), unharmed, hit("Ben", "it"), unharmed) == [
        "Ada hits it. It passes through. Ben hits it."
    ]


def test_an_aside_that_costs_nothing_is_said_once():
    assert view(*[note("aside", "Ada", "prays")] * 2) == ["Ada prays."]


def test_the_colour_of_a_secret_check_gives_nothing_away():
    (retelling,) = retold([check("Ada", "success", secret=True, tone="good")], [WORDS])
    assert [each.tone for each in retelling.sentences] == ["plain"]


def test_what_has_no_beat_is_kept_short_and_a_secret_stays_one():
    group = check("Ada", "success"), check("Ben", "failure"), check("Cy", "success")
    assert view(*group) == ["Tracking: Ada and Cy, success; Ben, failure."]
    assert view(check("Ada", "success", secret=True), Note("Ada takes: Axe")) == [
        "Ada: rolled in secret. Ada takes: Axe."
    ]
    assert view(Roll("Fish", "1d8", (4,), 4), Roll("Fate", "1d6", (2,), 2, True)) == ["Fish: 4."]


def test_what_cancels_at_once_is_not_said():
    begins = note("state", "Ada", "begins", what="running", text="Ada runs.")
    ends = note("state", "Ada", "ends", what="running", text="Ada stops.")
    assert view(begins, Note("Rain."), ends) == ["Rain."]
    assert view(begins, Paragraph("Later."), ends) == ["Ada runs.", "Later.", "Ada stops."]


def test_a_state_with_words_of_its_own_cancels_too():
    states = (note("state", "Ada", how, what="prone", ids=("prone",)) for how in ("begins", "ends"))
    assert view(*states, Note("Rain.")) == ["Rain."]


def test_moves_are_told_only_when_nothing_else_happens_and_many_misses_share_a_sentence():
    moves = note("move", "Ada", "closes"), note("move", "Ben", "closes")
    assert view(*moves) == ["Ada and Ben close in."]
    misses = [hit(who, "Di", "miss") for who in ("Ada", "Ben", "Cy")]
    assert view(*moves, misses[0]) == ["Ada misses."]
    assert view(*misses) == ["Ada, Ben and Cy all miss."]


def test_those_who_move_together_have_their_own_words_only_if_they_are_of_one_kind():
    rats = [note("move", who, "closes", ids=("rat",)) for who in ("rat A", "rat B")]
    assert view(*rats) == ["Rat A and rat B creep up."]
    assert view(rats[0], note("move", "Ben", "closes")) == ["Rat A and Ben close in."]


def test_a_creatures_own_words_come_first_and_vary():
    (text,) = view(hit("the wolf", "Ada", ids=("wolf",)), hit("the wolf", "Ben", ids=("wolf",)))
    assert sorted(text.split()[2::4]) == ["bites", "mauls"]


def test_a_power_is_named_only_if_its_name_is_given():
    assert view(note("power", "it", "power"), note("power", "she", "power")) == [
        "The air chills. The air chills, again."
    ]


def test_many_rounds_are_told_by_their_turning_points():
    rounds = [
        [hit("Ada", "Ben"), harm("Ben", 2), hit("Ben", "Ada"), harm("Ada", 1)],
        [hit("Ada", "Ben", "miss"), Note("The lamp goes out.")],
        [hit("Cy", "Ben"), harm("Ben", 3), note("fall", "Ben", "dies", text="Ben is dead.")],
    ]
    events = [e for n, each in enumerate(rounds, 1) for e in (Heading(f"Round {n}"), *each)]
    assert view(*events, Heading("Round 4"), Answer("", "Run")) == [
        "Rounds 1 to 3",
        "Ada hits Ben (−2 Stamina). The lamp goes out. "
        "Cy hits Ben (−3 Stamina). Ben is dead. "
        "Along the way, Ben hurts Ada (−1 Stamina).",
        "Round 4",
        "Run",
    ]
    assert isinstance(list(retold(events[:5], [WORDS]))[1], Retelling)


def heavy(who, amount):
    return note("harm", who, what="Stamina", amount=amount, is_heavy=True)


def summary(*rounds):
    return view(*(e for n, each in enumerate(rounds, 1) for e in (Heading(f"Round {n}"), *each)))[1]


def test_a_heavy_blow_is_a_turning_point_and_the_rest_is_put_down_to_someone():
    graze, blow = [hit("Ben", "Ada"), harm("Ada", 1)], [hit("Ben", "Ada"), heavy("Ada", 22)]
    assert summary([], blow) == "Ben hits Ada (−22 Stamina)."
    assert summary(graze, blow, [hit("Cy", "Ada"), harm("Ada", 2), harm("Di", 3)]) == (
        "Ben hits Ada (−22 Stamina). "
        "Along the way, Ben and Cy hurt Ada (−3 Stamina); there are other losses (Di: −3 Stamina)."
    )


def test_only_the_four_heaviest_blows_are_told():
    told = summary(*([hit("Ben", "Ada"), heavy("Ada", n)] for n in (15, 11, 14, 13, 12)))
    blows = [f"Ben hits Ada (−{n} Stamina)." for n in (15, 14, 13, 12)]
    assert told == " ".join([*blows, "Along the way, Ben hurts Ada (−11 Stamina)."])


def test_wordings_move_on_from_round_to_round_and_within_one():
    bite = hit("the wolf", "Ada", ids=("wolf",))
    told = [view(Heading(f"Round {n}"), bite)[1] for n in range(1, 5)]
    assert all(one != other for one, other in pairwise(told))
    (again,) = retold([bite], [WORDS], [Heading("Round 1"), bite])
    assert again.text != told[0]


def test_two_of_a_kind_fall_in_different_words_whenever_they_fall():
    def falls(who, round):
        fall = note("fall", who, "hit", "Ada", ids=("wolf",))
        return view(Heading(f"Round {round}"), fall)[1].split()[2]

    assert all(falls("wolf A", 1) != falls("wolf B", round) for round in (1, 2, 3))


def test_things_that_are_taken_together_share_a_sentence():
    ada_axe, ada_rope, ben_rope = (
        note("item", who, "takes", what=what)
        for who, what in (("Ada", "Axe"), ("Ada", "Rope"), ("Ben", "Rope"))
    )
    assert view(ada_axe, ada_rope, ben_rope) == ["Ada takes Axe and Rope. Ben takes Rope."]
    assert view(ada_rope, ben_rope) == ["Ada and Ben take Rope."]


def test_a_sight_is_set_as_prose_between_the_rest():
    told = retold([harm("Ada", 1), note("sight", text="The lamp fails."), harm("Ben", 2)], [WORDS])
    assert [(type(each), each.text) for each in told] == [
        (Retelling, "Ada: −1 Stamina."),
        (Paragraph, "The lamp fails."),
        (Retelling, "Ben: −2 Stamina."),
    ]


def test_a_power_is_told_with_what_its_user_paid_beforehand():
    events = harm("Ada", 5, "Will"), harm("Ada", 4, "Will"), note("power", "Ada", "power")
    assert view(*events) == ["The air chills (−9 Will)."]


def test_friends_and_foes_do_not_share_a_sentence_of_misses():
    friends = [hit(who, "rat A", "miss") for who in ("Ada", "Ben")]
    foes = [hit(who, "Cy", "parried", is_a_foes=True) for who in ("rat B", "rat C")]
    assert view(friends[0], *foes, friends[1]) == [
        "Ada and Ben all miss. Rat B and rat C all miss."
    ]


def test_a_long_defence_is_a_turning_point_but_not_against_a_foe_who_got_through():
    rats = [hit(who, "Ada", "parried", is_a_foes=True) for who in ("rat A", "rat B")]
    assert summary(rats, rats) == "Ada holds off rat A and rat B (4 attacks)."
    bite = [hit("rat B", "Ada", is_a_foes=True), harm("Ada", 1)]
    assert summary(rats, rats, bite) == "Along the way, rat B hurts Ada (−1 Stamina)."


def blow(who, amount, kind="attack", how="hit", **more):
    return [note(kind, who, how, whom="the rat", **more), harm("the rat", amount)]


RAT_FALLS = note("fall", "the rat", text="The rat falls.")


def test_what_wore_a_foe_down_comes_before_the_blow_that_fells_it():
    earlier = blow("Ada", 14), blow("Cy", 60), blow("Ben", 56)
    assert summary(*earlier, [*blow("Ada", 5), RAT_FALLS]) == (
        "Cy hits the rat (−60 Stamina). Ben and Ada wear the rat down (−70 Stamina). "
        "Ada hits the rat (−5 Stamina). The rat falls."
    )


def test_the_worst_wound_is_told_as_a_blow():
    def cut(what, level):
        return [hit("Ada", "the rat"), note("harm", "the rat", what=what, level=level)]

    nick = cut("a nick", 1)
    told = summary(nick, cut("a gash", 3), nick, [*nick, RAT_FALLS])
    assert told.startswith("Ada hits the rat (a gash). Ada wears the rat down (2 wounds).")


def test_a_move_into_a_heavy_blow_is_told_with_it():
    bite = [hit("Ben", "Ada"), heavy("Ada", 22)]
    assert summary([note("move", "Ada", "closes", "Ben")], bite).startswith("Ada closes in. Ben")
    assert summary([note("move", "Ada", "closes", "Cy")], bite).startswith("Ben hits")


def test_a_power_is_summed_up_with_its_harm_and_is_told_again_if_it_fells():
    first, second, last = (blow("Ada", n, "power", "bolt") for n in (9, 4, 2))
    assert summary(first, [hit("Ada", "the rat", "miss"), *second], [*last, RAT_FALLS]) == (
        "Ada burns the rat (−9 Stamina). Ada burns the rat (−4 Stamina). "
        "Ada burns the rat (−2 Stamina). The rat falls."
    )


def test_what_is_played_on_a_blow_is_named_only_beside_that_blow():
    def plays(what):
        return note("aside", "Ada", "plays", what=what, amount=1, price="Ace")

    wasted = [plays("Feint"), hit("Ada", "the rat", "miss")]
    assert summary(wasted, [plays("Lunge"), *blow("Ada", 7)], [*blow("Ada", 2), RAT_FALLS]) == (
        "Ada plays Lunge (−1 Ace). Ada hits the rat (−7 Stamina). Ada hits the rat (−2 Stamina). "
        "The rat falls. Along the way, Ada spends 1 Ace on other attacks."
    )


def test_a_goal_is_summed_up_with_the_progress_that_helpers_added():
    tries = note("goal", "Ada", what="dig", ids=("grave",), progress="6 of 13", text="Ada digs.")
    helps = note("trial", "Ben", "tries_too", what="grave", progress="7 of 13")
    assert summary([], [tries, helps]) == "Ada digs (7 of 13)."


def test_a_summary_tells_a_fallen_foes_stumble_only_after_the_heaviest_blow():
    prone = note("state", "the rat", "begins", what="prone", text="The rat trips.")
    assert summary([*blow("Ada", 3), prone], [*blow("Ada", 5), RAT_FALLS]) == (
        "Ada hits the rat (−3 Stamina). Ada hits the rat (−5 Stamina). The rat falls."
    )
    assert summary([*blow("Ada", 9), prone], [*blow("Ada", 5), RAT_FALLS]) == (
        "Ada hits the rat (−9 Stamina). The rat trips. "
        "Ada hits the rat (−5 Stamina). The rat falls."
    )


def test_a_summary_tells_a_disarm_with_its_blow():
    drops = note("state", "the rat", "begins", ids=(DISARMED,), text="It drops the axe.")
    told = summary([*blow("Ada", 1), drops], blow("Cy", 9), [*blow("Ben", 5), RAT_FALLS])
    assert told.startswith("Ada hits the rat (−1 Stamina). It drops the axe.")


def test_a_summary_tells_the_first_knockout_and_the_last():
    wakes = [note("rise", "the rat", text="It wakes.")]
    first, second, last = ([*blow(who, 2), RAT_FALLS] for who in ("Ada", "Ben", "Cy"))
    told = summary(first, wakes, second, wakes, last)
    assert told.startswith("Ada hits the rat (−2 Stamina). The rat falls. It wakes.")
    assert told.endswith("Cy hits the rat (−2 Stamina). The rat falls.")
    assert told.count("falls") == 2


def test_a_summary_names_the_weapons_that_wore_a_foe_down():
    earlier = blow("Ada", 1, what="knife"), blow("Ben", 2, what="bow")
    assert "(bow, knife: −3 Stamina)" in summary(*earlier, [*blow("Cy", 9), RAT_FALLS])


def test_a_summary_leaves_out_what_changed_nothing():
    fails = note("aside", "Ada", "power_fails", what="Ember", amount=1, price="Vigour")
    gets_up = note("state", "Ada", "ends", ids=(PRONE,))
    begins = note("aside", "Cy", "prepares", what="Awe", why=(DAUNTS,))
    awe = note("power", "Cy", "bolt", "the rat", "Awe")
    assert summary([fails, gets_up, begins], [awe]) == "Along the way, Ada spends 1 Vigour."
    assert summary([begins], [awe, RAT_FALLS]) == "Cy burns the rat. The rat falls."


def brawl(rats):
    """Each rat lands a heavy blow, is knocked out, wakes, and is worn down."""
    for rat in (f"the great grey rat {n}" for n in range(rats)):
        strike, falls = hit("Ada", rat), note("fall", rat, text=f"{rat} falls.")
        yield [hit(rat, "Ben", is_a_foes=True), heavy("Ben", 10), strike, harm(rat, 1), falls]
        yield [note("rise", rat, text=f"{rat} wakes.")]
        yield [strike, harm(rat, 2), strike, harm(rat, 3), strike, harm(rat, 4), falls]


@pytest.mark.parametrize("rats", range(1, 9))
def test_a_summary_says_less_of_each_foe_to_fit_the_page_but_keeps_every_fall_and_loss(rats):
    told = summary(*brawl(rats))
    assert len(wrap(told, 73)) <= 12
    assert ("wakes" in told) == (rats < 4)
    assert all(f"rat {n} falls" in told for n in range(rats))
    assert sum(map(int, re.findall(r"−(\d+)", told))) == rats * (10 + 1 + 2 + 3 + 4)


def test_the_briefest_summary_still_has_the_blow_that_killed_one_of_the_party():
    nick = [hit("the wolf", "Cy", is_a_foes=True), harm("Cy", 1)]
    told = summary(*brawl(9), [*nick, *nick, *nick, note("fall", "Cy", "dies", text="Cy dies.")])
    assert "The wolf hits Cy (−1 Stamina). Cy dies." in told


def test_a_round_that_would_not_fit_the_page_is_summed_up():
    nicks = [
        e for n in range(40) for e in (hit(f"rat {n % 20}", "Ada", what=str(n)), harm("Ada", 1))
    ]
    assert view(Heading("Round 1"), *nicks)[1].endswith("hurt Ada (−40 Stamina).")


def test_prose_between_rounds_is_part_of_their_summary():
    bite = [hit("Ben", "Ada"), harm("Ada", 1)]
    assert summary([*bite, Paragraph("The roof creaks.")], bite) == (
        "The roof creaks. Along the way, Ben hurts Ada (−2 Stamina)."
    )


def test_a_summary_says_which_blow_it_was_that_did_no_harm():
    passes = note("state", "the ghost", what="unharmed", text="It goes through.")
    told = summary([hit("Ben", "Ada"), heavy("Ada", 22)], [hit("Ada", "the ghost"), passes])
    assert told == "Ben hits Ada (−22 Stamina). Ada hits the ghost. It goes through."


def test_what_one_of_the_party_lost_before_dying_is_told():
    bite = [hit("the rat", "Ada", is_a_foes=True), harm("Ada", 40)]
    bleeds = note("harm", "Ada", "burns", what="Stamina", amount=10)
    told = summary(bite, [bleeds, note("fall", "Ada", "dies", text="Ada dies.")])
    assert ("−40 Stamina" in told, "−10 Stamina" in told) == (True, True)


def test_the_wounds_of_one_of_the_party_are_named_before_they_faint():
    cuts = ([hit("the rat", "Ada", is_a_foes=True), harm("Ada", 0, cut)] for cut in "ABCDE")
    told = summary(*cuts, [note("fall", "Ada", text="Ada faints.")])
    assert told.endswith("Ada faints.")
    assert all(re.search(rf"\b{cut}\b", told) for cut in "ABCDE")


def test_a_second_failure_at_a_goal_is_not_told_without_the_first():
    second = replace(note("trial", "Ben", "fails_too", what="door"), tone="bad")
    assert summary([second], [note("goal", "Ada", "succeeds", what="it")]) == "Ada manages it."


def test_other_losses_come_before_the_result():
    graze = [hit("the rat", "Ada", is_a_foes=True), harm("Ada", 1)]
    assert summary(graze, [*graze, Note("The party gets away.")]) == (
        "Along the way, the rat hurts Ada (−2 Stamina). The party gets away."
    )


def test_what_felled_a_foe_is_told_before_its_fall_though_it_gets_up():
    wakes = note("rise", "the rat", text="It wakes.")
    told = summary(blow("Ada", 50), [*blow("Ada", 1), RAT_FALLS, wakes])
    assert told.startswith("Ada hits the rat (−50 Stamina).")


def test_a_failed_spell_is_told_if_its_caster_faints_from_it():
    fails = note("aside", "Ada", "power_fails", amount=9, price="Vigour", text="Ember fails.")
    faints = note("fall", "Ada", text="Ada faints.")
    assert summary([], [fails, faints]).startswith("Ember fails (−9 Vigour). Ada faints.")


def test_a_fall_line_that_begins_with_he_names_who_falls():
    assert view(note("fall", "the student", text="He sits down.")) == ["The student sits down."]


def test_a_reservation_comes_last_among_the_costs():
    events = *blow("Ada", 3), harm("the rat", 0, "but no wound"), harm("the rat", 0, "dazed")
    assert view(*events) == ["Ada hits the rat (−3 Stamina, dazed, but no wound)."]


def test_the_wounds_that_wore_a_foe_down_are_counted():
    cut = [hit("Ada", "the rat"), harm("the rat", 0, "a cut")]
    assert summary(cut, cut, [*cut, RAT_FALLS]).startswith("Ada wears the rat down (2 wounds).")


def test_no_one_is_knocked_down_and_then_falls():
    floored = note("aside", "the rat", FLOORED, text="The rat sprawls.")
    assert view(floored, RAT_FALLS) == ["The rat falls."]
    assert view(floored, hit("the rat", "Ada"), RAT_FALLS)[0].startswith("The rat sprawls.")


def test_a_reason_that_ends_in_a_comma_leads_into_its_sentence():
    words = {"any": {"late": ["at last,"]}}
    misses = (hit(who, "Ben", "miss", why=("late",)) for who in ("Ada", "the rat"))
    assert [e.text for e in retold(list(misses), [words, WORDS])] == [
        "At last, Ada misses. At last, the rat misses."
    ]
    words["any"]["parried"] = ["{whom} blocks."]
    (told,) = retold([hit("Ada", "Ben", "parried", why=("late",))], [words])
    assert told.text == "Ben blocks."


def test_a_reason_is_told_in_brackets_after_the_cost():
    words = {"any": {"lucky": ["by luck"]}}
    events = hit("Ada", "Ben", why=("lucky",)), harm("Ben", 2)
    assert [e.text for e in retold(events, [words, WORDS])] == [
        "Ada hits Ben (−2 Stamina; by luck)."
    ]


def test_a_shared_sentence_tells_the_stopped_from_those_who_missed():
    words = {
        "any": {"all_miss": ["{who} {misses|miss}"], "all_parried": ["{who} {is|are} held off"]}
    }
    events = hit("Ada", "Di", "miss"), hit("Ben", "Di", "parried"), hit("Cy", "Di", "miss")
    assert [e.text for e in retold(events, [words])] == ["Ada and Cy miss; Ben is held off."]


def tracks(who, *, passed=True, secret=False):
    beat = Beat("trial", who, "holds" if passed else "runs", what="Tracking")
    tone = "good" if passed else "bad"
    return replace(check(who, "", beat=beat, tone=tone, secret=secret), passed=passed)


PROSE = Paragraph("Rain.")


def test_bookkeeping_waits_for_the_next_line_but_not_past_an_answer_or_an_ending_or_into_a_round():
    assert view(harm("Ada", 1), PROSE, harm("Ada", 2)) == ["Rain.", "Ada: −3 Stamina."]
    for barrier in (Answer("", "Go"), Ending("victory"), Heading("Round 1")):
        first = next(retold([harm("Ada", 1), PROSE, barrier, harm("Ada", 2)], [WORDS]))
        assert first.text == "Ada: −1 Stamina."
    flight = note("trial", "Ada", "runs", what="fear")
    assert view(flight, PROSE, harm("Ada", 2)) == ["Ada runs.", "Rain.", "Ada: −2 Stamina."]


def test_a_later_loss_is_put_down_only_to_a_check_that_failed():
    assert view(tracks("Ada", passed=False), PROSE, harm("Ada", 2))[1] == "Ada runs (−2 Stamina)."
    assert view(tracks("Ada"), PROSE, harm("Ada", 2))[1] == "Ada holds. Ada: −2 Stamina."


def test_a_secret_check_is_left_to_the_prose_unless_the_player_asked_for_it():
    secret = tracks("Ada", secret=True)
    assert view(PROSE, secret, PROSE) == ["Rain.", "Rain."]
    assert view(Answer("", "Track"), secret, PROSE) == ["Track", "Ada holds.", "Rain."]


def test_a_restoration_is_told_with_the_trial_that_it_undoes():
    words = {"any": {"restored": ["{who} mends"], "restored_later": ["but later {mends|mend}"]}}
    flight = note("trial", "Ada", "runs", what="fear")
    for who, told in (
        ("Ada", ["Ada runs, but later mends.", "Rain."]),
        ("Ben", ["Ada runs.", "Rain.", "Ben mends."]),
    ):
        events = flight, PROSE, note("trial", who, "restored", what="Stamina")
        assert [each.text for each in retold(events, [words, WORDS])] == told


def test_an_alias_is_used_in_the_dice_as_in_the_story():
    events = Roll("Rat 1 bites rat 12", "1d6", (4,), 4), note("alias", "the pet", what="rat 1")
    (retelling,) = retold(events, [WORDS])
    assert (retelling.text, retelling.events[0].what) == (
        "The pet bites rat 12: 4.",
        "The pet bites rat 12",
    )


def test_an_opening_is_told_once_by_the_attack_that_uses_it_if_there_is_one():
    words = {"any": {"opening": ["left open"], "extra_by_opening": ["extra"]}}
    miss = hit("Ada", "Ben", "miss", why=("opening",))
    for events, reasons in (
        ([miss], ["left open"]),
        ([miss, hit("Ben", "Ada", why=("extra_by_opening",))], ["extra"]),
    ):
        (told,) = retold(events, [words, WORDS])
        assert re.findall(r"\((.*?)\)", told.text) == reasons


@given(lists(sampled_from(["Ben", "Cy"]), min_size=2, max_size=9), booleans())
def test_a_summary_tells_each_fall_after_its_blow_and_each_rise_between_falls(turns, starts_down):
    is_down, rounds = dict.fromkeys(turns, starts_down), []
    for who in turns:
        fall = [hit("Ada", who), harm(who, 3), note("fall", who, text=f"{who} drops.")]
        rounds.append([note("rise", who, text=f"{who} wakes.")] if is_down[who] else fall)
        is_down[who] = not is_down[who]
    told = summary(*rounds).replace(", again", "")
    for who in is_down:
        changes = ["drops" if starts_down else "wakes", *re.findall(rf"{who} (drops|wakes)", told)]
        assert all(one != other for one, other in pairwise(changes))
        assert (changes[-1] == "drops") is is_down[who]
        assert changes[1:].count("drops") == told.count(f"hits {who} (−3 Stamina). {who} drops") < 3


def test_an_attack_that_something_came_of_is_told_just_before_it():
    clash = [hit("Ben", "Ada", "miss"), note("state", "Ada", "breaks", text="It breaks.")]
    assert summary([], clash) == "It breaks."
    misses = [hit(who, "Ada", "miss") for who in ("Cy", "Di", "Ed")]
    assert view(*misses, *clash) == ["Cy, Di and Ed all miss. Ben misses. It breaks."]
    assert view(hit("Ben", "Ada"), harm("Ada", 1), *clash)[0].endswith("Ben misses. It breaks.")


def test_a_shared_sentence_names_each_target():
    words = {"any": {"all_miss": ["{who} {misses|miss} {whom}"]}}
    events = hit("Ada", "Di", "miss"), hit("Ben", "Ed", "miss"), hit("Cy", "Di", "miss")
    assert [e.text for e in retold(events, [words])] == ["Ada and Cy miss Di; Ben misses Ed."]


def test_a_summary_says_what_a_price_was_paid_for():
    spell = note("aside", "Ada", "plays", what="Ember", amount=1, price="Ace|Aces")
    assert summary([], [spell]) == "Along the way, Ada spends 1 Ace on Ember."
    assert summary([spell], [spell]) == "Along the way, Ada spends 2 Aces on Ember."


def test_a_sentence_is_never_the_one_before():
    assert view(*[Note("Rain.")] * 4) == ["Rain. Rain, again. Rain, yet again. Rain, again."]


def test_a_crowded_round_is_terse_with_reasons_but_for_a_heavy_blow():
    words = {"any": {"lucky": ["by luck"]}, "terse": {"lucky": [""]}}
    blows = [hit(who, "Ben", why=("lucky",)) for who in "VWXYZ"]
    heavy = note("harm", "Ben", what="Stamina", amount=9, is_heavy=True)
    for events, reasons in ((blows[:4], 4), (blows, 0), ([*blows, heavy], 1)):
        assert " ".join(e.text for e in retold(events, [words, WORDS])).count("luck") == reasons
