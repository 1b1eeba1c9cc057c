"""What the frame shows, and when."""

import cases
import pytest

from gravelight import Game
from gravelight.core.narration import transcribe


@pytest.fixture(scope="module")
def case():
    party, written = cases.drafted(0, plot="lodger", setting="skerrow")
    return party, written.draft, cases.loaded(written)


def in_the_square(case, **start):
    party, _, adventure = case
    return Game.start(adventure, party, seed=1, start={"node": "square", **start})


def told(game, *answers):
    return " ".join(transcribe([e for each in answers for e in game.answer(each)]).split())


def words(text):
    return " ".join(text.split())[:40]


def test_a_place_has_a_line_of_its_own_on_the_last_day(case):
    place = case[1].setting.places["burial"]
    for night, line in ((0, place.again), (2, place.last_day)):
        game = in_the_square(case, vars={"night": night})
        assert words(line) in told(game, "to-burial", "leave", "to-burial")


def test_the_culprit_is_not_missed_until_a_later_day(case):
    draft = case[1]
    culprit = draft.setting.people[id := draft.truth.culprit]
    for is_same_day in (True, False):
        game = in_the_square(case, vars={"away": [id], "tried_who": is_same_day})
        assert (words(culprit.gone) in told(game, f"to-{culprit.place}")) != is_same_day
