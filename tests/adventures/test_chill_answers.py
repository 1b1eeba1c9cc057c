"""What the three CHILL adventures promise to a player who acts at will."""

import re
from functools import cache

import pytest

from gravelight import Game, load_adventure
from gravelight.core.events import Paragraph
from gravelight.engine.attempts.scopes import all_tables
from gravelight.story.validation.steps import walk
from gravelight.systems.chill.catalog import SKILLS, WEAPON_SKILLS

load = cache(load_adventure)
IDS = ("low-water", "warwick-house", "all-hands-out")
# The attempts that only one skill can make. An expert's look names its own.
MADE_WITH = {
    "track": "tracking",
    "photograph": "photography",
    "size-up": "psychiatry",
    "hypnotise": "hypnotism",
    "filch": "filching",
    "gamble": "gambling",
    "pick-lock": "lockpicking",
    "appointment": "modeling",
}
PASSES = [1] * 8


def skills_with_a_use(adventure):
    for table in all_tables(adventure).values():
        for attempt, answers in table.answers.items():
            for answer in (each for each in answers if each.success):
                yield answer.about if attempt == "examine" else MADE_WITH.get(attempt)
    for owner in adventure.owners.values():
        for step in walk(owner.steps):
            yield from getattr(step, "tested", ())
    gated = [choice for node in adventure.nodes.values() for choice in node.choices]
    gated += [each for t in all_tables(adventure).values() for each in t.answers.get("other", ())]
    for each in (each for each in gated if each.when):
        yield from re.findall(r"(?:has_skill|speaks)\('([^']+)'\)", each.when.source)


def test_every_skill_that_is_not_for_fighting_is_of_use_somewhere():
    used = {skill for id in IDS for skill in skills_with_a_use(load(id))}
    assert set(SKILLS) - set(WEAPON_SKILLS) - {"boxing"} - used == set()


@pytest.mark.parametrize("id", ["low-water", "all-hands-out"])
def test_everyone_in_the_cast_is_present_somewhere(id):
    present = {each.who for table in all_tables(load(id)).values() for each in table.present}
    assert present == set(load(id).system_tables["people"])


def in_ansey(*answers, culprit=1):
    """Play from the Chequers, on Monday afternoon. Return the game and its last prose."""
    game = Game.start(load("low-water"), ["jamie-oriley"], seed=1, dice=[culprit, *PASSES])
    events = [game.answer(each) for each in ("walk", *answers)][-1]
    return game, [each.text for each in events if isinstance(each, Paragraph)]


@pytest.mark.parametrize("thing", ["garlic", "cross", "stake"])
def test_the_shops_of_ansey_sell_the_storys_own_things(thing):
    game, _ = in_ansey("out", "/do", f"buy:{thing}")
    assert thing in game.position.state.carried["jamie-oriley"]


def test_they_do_not_sell_them_at_night():
    game, _ = in_ansey("dusk", "/do")
    assert not [each for each in game.prompt.unlisted if each.id.startswith("buy:")]


@pytest.mark.parametrize("attempt", ["sense", "search", "talk:verrall", "photograph"])
def test_nothing_tried_on_a_suspect_tells_whether_he_is_guilty(attempt):
    call = ("dusk", "out", "lane", "surgery", *(["call"] if attempt != "photograph" else []))
    guilty, innocent = (in_ansey(*call, "/do", attempt, culprit=n)[1] for n in (1, 2))
    assert guilty == innocent != []


def test_an_entry_keeps_its_number_when_an_earlier_one_locks():
    game, _ = in_ansey("/do", "sense", "/do")
    sense, look = game.prompt.all_options[1:3]  # the first is for typed words
    assert (bool(sense.locked), game.prompt.key_for(look)) == (True, "3")
