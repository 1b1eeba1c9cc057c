"""Questions in mid-action, and what must not touch the dice."""

import pytest

from gravelight.core.errors import BadAnswer, StoryError
from gravelight.core.events import Answer, Check, Note, Roll
from gravelight.engine.party import PartyError
from gravelight.play.named_saves import save_as
from gravelight.play.playthrough import Playthrough
from gravelight.storage.save_file import SaveFile

TWO = ("paul-wysocki", "teri-yih")
FRIGHT = """
    [nodes.start]
    text = ""
    choices = [
      { text = "Look", fear = 3 },
      { text = "Shove", do = [{ say = "Now." }, { hurt.willpower = 10 }], check = "willpower" },
      { text = "Gamble", do = [{ hurt.willpower = "1d10" }], check = "willpower" },
      { text = "Sense", check = "sense" },
    ]
"""


def test_typed_rolls_give_the_same_game_as_forced_ones_and_tell_nothing_twice(start):
    rolls = [90, 3, 4, 50, 10]
    forced = start(FRIGHT, TWO, dice=rolls)
    expected = forced.answer("Look")
    typed = start(FRIGHT, TWO, real_dice=True)
    events = [event for answer in ("Look", *rolls) for event in typed.answer(answer)]
    assert [e for e in events if not isinstance(e, Answer)] == list(expected[1:])
    assert typed.statuses() == forced.statuses()


def test_midway_the_gauges_show_what_has_happened_so_far(start):
    game = start(FRIGHT, TWO, real_dice=True)
    for answer in ("Look", 90, 3, 4):
        game.answer(answer)
    assert game.prompt.text == "Teri faces fear: roll a d100"
    assert game.statuses()[0].gauges[1].value == 70 - 7
    with pytest.raises(BadAnswer):
        game.answer(101)
    assert game.position.answers == ("90", "3", "4")


def test_a_secret_roll_is_never_typed(start):
    events = start(FRIGHT, real_dice=True).answer("Sense")
    assert [event.secret for event in events if isinstance(event, Check)] == [True]


def test_odds_allow_for_earlier_steps_but_never_peek_at_the_dice(start):
    details = {option.label: option.detail for option in start(FRIGHT).prompt.options}
    assert details["Shove"] == "Willpower · Paul 60%"
    assert details["Gamble"] == ""


def test_looking_at_a_game_changes_nothing(start):
    looked_at, left_alone = start(FRIGHT, TWO), start(FRIGHT, TWO)
    assert any(option.detail for option in looked_at.prompt.options)
    looked_at.statuses(), looked_at.sheets(), looked_at.board(), looked_at.documents()
    events = looked_at.answer("Look")
    assert events == left_alone.answer("Look")
    assert any(isinstance(event, Check | Roll | Note) for event in events)


@pytest.mark.parametrize(
    ("header", "party", "size"),
    [("", None, 4), ("party_size = [1, 2]", None, 2), ("party_size = [6, 8]", None, 6)],
)
def test_the_default_party_is_as_many_as_fit_and_four_at_most(start, header, party, size):
    assert len(start(header + FRIGHT, party).statuses()) == size


@pytest.mark.parametrize(
    ("party", "message"),
    [
        ([], "takes 1 to 2 characters, not 0"),
        ([*TWO, "gina-diamond"], "not 3"),
        (["teri-yih", "Teri Yih"], "names 'teri-yih' twice"),
        (["terry-yih"], "did you mean 'teri-yih'"),
    ],
)
def test_a_party_that_does_not_fit_is_refused(start, party, message):
    with pytest.raises(PartyError, match=message):
        start("party_size = [1, 2]" + FRIGHT, party)


@pytest.mark.parametrize("who", ["actor", "choose", "random"])
def test_a_choice_is_not_locked_for_want_of_what_it_gives(start, who):
    body = f"""
        [items.book]
        name = "A book"
        spell = "rite"
        [spells.rite]
        name = "The Rite"
        power = 1
        [nodes.start]
        text = "x"
        choices = [
          {{ text = "Without", cast = "rite" }},
          {{ text = "With", do = [{{ give = "book", who = "{who}" }}, {{ cast = "rite" }}] }},
        ]
    """
    game = start(body, party=None, system="unisystem")
    assert [bool(each.locked) for each in game.prompt.all_options[:2]] == [True, False]
    assert not game.position.state.carried


def test_a_text_that_fails_later_stops_neither_a_look_nor_a_save(start, tmp_path):
    game = start("""
        [vars]
        n = 1
        [handouts.note]
        title = "A note"
        text = "{1 / n}"
        [nodes.start]
        title = "{1 / n}"
        text = "x"
        reveal = "note"
        choices = [{ text = "Zero", set.n = 0 }, { text = "Again", goto = "start" }]
    """)
    playthrough = Playthrough.begin(game)
    playthrough.answer("Zero")
    assert game.documents()[0].paragraphs[0].text == '("1 / n" divides by zero)'
    save_as(playthrough, tmp_path / "a.save.toml")
    assert SaveFile.read(tmp_path / "a.save.toml").label.scene == '("1 / n" divides by zero)'
    with pytest.raises(StoryError, match="divides by zero"):
        game.answer("Again")
