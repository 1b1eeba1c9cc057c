"""The hints that are made from a question's inferences."""

import pytest

from gravelight.core.errors import BadAnswer

LEAD = '[leads.who]\ntext = "Name it."\nhints = "Try the album."\nquestion = "who"\n\n[handouts]'
WITH_A_LEAD = [("[handouts]", LEAD)]
SHOW_IT = ("/do", "show:verger:photograph")


def hints(playthrough, more=0):
    for _ in range(more):
        playthrough.hint("who")
    [lead] = playthrough.leads()
    return [" ".join(each.text for each in hint) for hint in lead.hints], lead.hints_left


def test_they_follow_the_authors_and_say_where_to_look(played):
    playthrough = played("Open", edits=WITH_A_LEAD)
    assert hints(playthrough) == ([], 2)
    where = "There is a clue still to find. With the verger."
    assert hints(playthrough, 2) == (["Try the album.", where], 0)
    with pytest.raises(BadAnswer, match="no more hints"):
        playthrough.hint("who")


def test_the_reasoning_comes_last_and_only_for_clues_in_hand_when_it_is_asked_for(played):
    playthrough = played("Open", *SHOW_IT, edits=WITH_A_LEAD)
    given = [
        "Try the album.",
        "You need more clues.",
        "Put together “The photograph” and “The seating plan”.",
        "The doctor's chair is filled. Ruled out: Dr. Verrall.",
    ]
    assert hints(playthrough, 3) == (given[:3], 1)
    assert hints(playthrough, 1) == (given, 0)
    playthrough.answer("Walk")
    later, left = hints(playthrough)
    assert (later[2:], left) == (given[2:], 2)
    assert hints(playthrough, 2)[0][-1].endswith("have had to. Ruled out: Mrs. Orme.")
    assert "Lisle" not in str(hints(playthrough))


def test_an_undo_takes_back_the_hints_that_rest_on_a_clue(played):
    playthrough = played("Walk", edits=WITH_A_LEAD)
    assert len(hints(playthrough, 4)[0]) == 4
    playthrough.undo()
    assert len(hints(playthrough)[0]) == 2


def test_they_are_the_same_whatever_the_answer(played):
    other = [*WITH_A_LEAD, ('answer = "lisle"', 'answer = "orme"')]
    assert hints(played("Walk", edits=other), 4) == hints(played("Walk", edits=WITH_A_LEAD), 4)


def test_a_candidate_who_has_not_been_met_is_not_named(played):
    unmet = [*WITH_A_LEAD, ('Orme", when = "visited(\'mill\')"', 'Orme", when = "knows(\'bill\')"')]
    assert hints(played("Walk", edits=unmet), 2)[1] == 0


def test_a_fact_can_have_a_title_and_a_where(played):
    fact = 'title = "The wheel"\nwhere = "At the mill"\ntext = "The wheel ran'
    playthrough = played(edits=[*WITH_A_LEAD, ('text = "The wheel ran', fact)])
    assert hints(playthrough, 2)[0][1] == "There is a clue still to find. At the mill."
    playthrough.answer("Walk")
    assert hints(playthrough, 2)[0][-1] == "Look again at “The wheel”."
