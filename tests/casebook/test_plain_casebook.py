"""The casebook in plain mode."""

import io

import pytest

from gravelight.plain.dialogue import Quit
from gravelight.plain.game import PlainGame
from gravelight.play.saves import Saves


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def typing(played, saves_folder):
    def run(*lines, stream=Terminal, playthrough=None):
        reader, out = stream("".join(f"{each}\n" for each in lines)), stream()
        with pytest.raises(Quit):
            PlainGame(playthrough or played(), Saves(saves_folder), reader, out).play()
        return " ".join(out.getvalue().split())

    return run


def test_marks_are_made_by_number_or_by_words_and_listed(typing):
    out = typing(
        "Open", "/cross verr", "/pin 1 1a", "/pin notes to Lisle", "/jot 1b Pale", "/casebook"
    )
    assert (
        "Question 1: Who is the Guest? 1a. Dr. Verrall (crossed out; pinned: 1) "
        "1b. Mr. Lisle (pinned: B1) · Your note: Pale "
        "Clues: 1. The photograph (The vicarage · Open the album · Day 1, 3:00 pm) "
        "Background: B1. Notes on the dead"
    ) in out


@pytest.mark.parametrize("line", ["/clue", "/clue 1", "/clue photo", "/clue all", "/casebook 1a"])
def test_a_clue_is_read_in_full(typing, line):
    assert typing("Open", "/pin 1 1a", line).count("One chair is empty.") == 2


@pytest.mark.parametrize(
    "line", ["/show 1", "/show 1 verger", "/show the photograph to the verger"]
)
def test_a_clue_is_shown(typing, line):
    assert "He pales." in typing("Open", line)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("/cross orme", "no candidate fits 'orme'"),
        ("/clue seating", "no clue fits 'seating'"),
        ("/clue the", "could mean 1 (The photograph) or B1 (Notes on the dead)"),
        ("/pin 1", "put a clue and a candidate"),
        ("/show 1 doctor", "no person here fits 'doctor'"),
        ("/debrief all", "after the ending"),
    ],
)
def test_a_slip_is_explained(typing, line, reply):
    assert reply in typing("Open", line)


def test_it_can_be_marked_while_a_theory_is_asked_for(typing):
    assert "1. Dr. Verrall [crossed out]" in typing("Accuse", "/cross 1a", "/look")


def test_the_debrief_gives_away_only_what_is_asked_for(typing):
    ending = ("Walk", "Go back", "Accuse", "Dr.", "/debrief")
    assert "You said: Dr. Verrall" in (out := typing(*ending))
    assert "The answer" not in out
    assert "The answer: The kiln" in (out := typing(*ending, "/debrief 2"))
    assert "The answer: Mr. Lisle" not in out


def test_a_person_is_told_of_both_but_a_pipe_keeps_its_text(typing):
    person, pipe = (typing("Accuse", "Dr.", stream=each) for each in (Terminal, io.StringIO))
    assert (person.count("/casebook"), person.count("/debrief")) == (1, 1)
    assert "casebook" not in pipe
    assert "debrief" not in pipe
