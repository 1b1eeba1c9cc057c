"""Write, Throw Voice and Contact the Living."""

import pytest

from tests.systems.chill.evil.adept import FAILS, ROLL, WORKS, adept, use, victim, wait

NINE_WORDS = "One two three four five six seven eight nine"


def test_write_costs_1_a_letter_and_takes_a_check_for_each_five(haunt):
    seen = haunt(use("write", words="You are mine."), dice=[WORKS, WORKS, 1])
    assert (seen.said("“You are mine.”"), seen.spent) == (True, 10)


def test_a_story_can_say_how_the_message_comes(haunt):
    seen = haunt(use("write", words="Go", lead_in="In the dust:"), dice=[WORKS, 1])
    assert (seen.said("In the dust: “Go”"), seen.said("red letters"), seen.spent) == (
        True,
        False,
        2,
    )


def test_a_failure_leaves_the_writing_unfinished(haunt):
    foe = adept("write", evil_way=85)
    seen = haunt(use("write", words="You are mine, all mine"), foe=foe, dice=[75, 76, 1])
    assert (seen.said("“You ar”"), seen.spent) == (True, 10)


def test_the_writing_stops_where_its_willpower_does(haunt):
    seen = haunt(use("write", words="You are mine"), foe=adept("write", willpower=9), dice=[1, 1])
    assert (seen.said("“You ar”"), seen.spent) == (True, 5)


@pytest.mark.parametrize(("seconds", "there"), [(19, 1), (20, 0)])
def test_the_letters_vanish_after_1d10_rounds(haunt, seconds, there):
    assert haunt(use("write", words="Go"), wait(seconds), dice=[WORKS, 4]).stage("write") == there


@pytest.mark.parametrize(("second", "heard"), [(75, NINE_WORDS), (76, NINE_WORDS[:33])])
def test_a_thrown_voice_says_seven_words_a_check(haunt, second, heard):
    foe = adept("throw-voice", evil_way=85)
    seen = haunt(use("throw-voice", words=NINE_WORDS), foe=foe, dice=[WORKS, second])
    assert (seen.said(f"“{heard}”"), seen.spent) == (True, 2)


@pytest.mark.parametrize(
    ("degree", "speaks"), [("S", False), ("L", False), ("M", True), ("H", True), ("C", True)]
)
def test_the_dead_are_understood_on_an_m_or_better(haunt, degree, speaks):
    on = {each: [{"say": each}] for each in ROLL}
    seen = haunt(use("contact-the-living", words="Go away", on=on), dice=[ROLL[degree]])
    assert (seen.said("Go away"), seen.told, seen.spent) == (speaks, [degree], 2)


@pytest.mark.parametrize(
    ("rolls", "heard"), [([1, FAILS], NINE_WORDS[:33]), ([ROLL["L"], 1], "… eight nine")]
)
def test_each_seven_words_of_the_dead_take_a_roll(haunt, rolls, heard):
    seen = haunt(use("contact-the-living", words=NINE_WORDS), dice=rolls)
    assert (seen.said(f"“{heard}”"), seen.spent) == (True, 4)


def test_the_dead_come_to_the_most_perceptive(haunt):
    bob = {"bob": victim({"perception": 61, "willpower": 150})}
    seen = haunt(use("contact-the-living", words="Go"), others=bob, dice=[1])
    assert [check.column for check in seen.checks] == [10]


def test_a_ghost_cannot_be_manifest_while_it_speaks(haunt):
    show, speak = (
        use("manifestation", by="ghost"),
        use("contact-the-living", by="ghost", words="Go"),
    )
    assert [each.kind for each in haunt(show).world.abroad["ghost"].conditions] == ["manifest"]
    assert haunt(show, speak, dice=[1]).world.abroad["ghost"].conditions == ()


@pytest.mark.parametrize("discipline", ["throw-voice", "contact-the-living"])
def test_no_voice_is_heard_in_the_quiet(haunt, discipline):
    seen = haunt(use("quiet"), use(discipline, words="Go away"), dice=[WORKS])
    assert (seen.said("Go away"), seen.world.unseen.worked) == (False, ("quiet",))
