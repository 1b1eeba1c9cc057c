"""The commands of the casebook, and the debrief."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product
from string import ascii_lowercase
from typing import TypeVar

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Paragraph, Scene
from gravelight.core.grammar import listed
from gravelight.core.matching import words_of
from gravelight.engine.attempts.wording import stems
from gravelight.engine.casebook.contents import Candidate, Clue
from gravelight.engine.menus import AT_WILL
from gravelight.plain.console import folded
from gravelight.plain.dialogue import Command, numbered
from gravelight.plain.game_dialogue import GameDialogue
from gravelight.play.casebook import SPOILERS, Casebook, Entry

T = TypeVar("T")
Named = Mapping[str, tuple[str, T]]  # things and their names, by tag
_ALL = "all"
_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
_HOW = "/clue 1 reads a clue; /cross 1a crosses out a candidate; /pin 1 1a; /jot 1a TEXT; /show 1."


def _open(dialogue: GameDialogue) -> Casebook:
    if not dialogue.game.has_a_casebook:
        raise BadAnswer("this adventure has no casebook; /journal has what you have found")
    return Casebook(dialogue.playthrough)


def _candidates(book: Casebook) -> Named[Candidate]:
    return {
        f"{number}{letter}": (each.name, each)
        for number, question in enumerate(book.questions, 1)
        for letter, each in zip(_LETTERS, question.candidates, strict=False)
    }


def _clues(book: Casebook) -> Named[Clue]:
    return {each.tag.lower(): (each.title, each) for each in book.papers}


def _entries(book: Casebook) -> Named[Entry]:
    return {**_clues(book), **_candidates(book)}


def _one_of(among: Named[T], typed: str, noun: str, listing: str = "/casebook") -> T:
    """Return the one with that tag or name, or the only one whose name has all the words."""
    if folded(typed) in among:
        return among[folded(typed)][1]
    words = words_of(typed)
    names = {tag: words_of(name) for tag, (name, _) in among.items()}

    def having(wanted: list[str]) -> list[str]:
        return [
            tag
            for tag, name in names.items()
            if wanted and all(any(each.startswith(word) for each in name) for word in wanted)
        ]

    exact = [tag for tag, name in names.items() if name == words]
    fitting = exact or having(words) or having([*filter(stems, words)])  # without "the" and so on
    if len(fitting) == 1:
        return among[fitting[0]][1]
    if fitting:
        meanings = [
            f"{tag if tag[0].isdigit() else tag.upper()} ({among[tag][0]})" for tag in fitting
        ]
        raise BadAnswer(f"'{typed}' could mean {listed(meanings, 'or')}")
    raise BadAnswer(f"no {noun} fits '{typed}'; {listing} lists them")


def _two_parts(typed: str) -> tuple[str, str]:
    """Split at the last "to", as in "the letter to Orme"; or else after the first word."""
    first, _, second = typed.rpartition(" to ") if " to " in typed else typed.partition(" ")
    return first.strip(), second.strip()


def _casebook(dialogue: GameDialogue, typed: str) -> None:
    book = _open(dialogue)
    if typed:
        dialogue.narrate(book.page(_one_of(_entries(book), typed, "clue or candidate")))
        return
    for number, question in enumerate(book.questions, 1):
        lettered = zip(_LETTERS, question.candidates, strict=False)
        lines = [f"  {number}{letter}. {book.line_for(each)}" for letter, each in lettered]
        dialogue.show([f"Question {number}: {question.text}", *(lines or ["  No candidate yet."])])
    dialogue.show([] if book.questions else ["No question is open."])
    dialogue.show(["Clues:", *_listing(book.clues)] if book.clues else ["You have no clue yet."])
    dialogue.show(["Background:", *_listing(book.background)] if book.background else [])
    dialogue.show([_HOW])


def _listing(clues: tuple[Clue, ...]) -> Iterator[str]:
    for each in clues:
        yield f"  {each.tag}. {each.title}" + (f" ({each.origin})" if each.origin else "")


def _clue(dialogue: GameDialogue, typed: str) -> None:
    book = _open(dialogue)
    if not book.papers:
        raise BadAnswer("you have no clue yet")
    if folded(typed) == _ALL:
        wanted = book.papers
    else:
        wanted = [
            _one_of(_clues(book), typed, "clue") if typed else (book.clues or book.papers)[-1]
        ]
    for each in wanted:
        _, *rest = book.page(each)
        dialogue.narrate([Scene("", f"{each.tag}. {each.title}"), *rest])


def _cross(dialogue: GameDialogue, typed: str) -> None:
    book = _open(dialogue)
    if not typed:
        raise BadAnswer("put a candidate after the command: /cross 1a")
    book.cross_out(candidate := _one_of(_candidates(book), typed, "candidate"))
    done = "Crossed out" if book.is_crossed_out(candidate) else "No longer crossed out"
    with dialogue.autosaved():
        dialogue.show([f"{done}: {candidate.name}"])


def _pin(dialogue: GameDialogue, typed: str) -> None:
    book, (what, whom) = _open(dialogue), _two_parts(typed)
    if not whom:
        raise BadAnswer("put a clue and a candidate after the command: /pin 3 1a")
    clue = _one_of(_clues(book), what, "clue")
    book.pin(clue, candidate := _one_of(_candidates(book), whom, "candidate"))
    done = "is pinned to" if book.is_pinned(clue, candidate) else "is no longer pinned to"
    with dialogue.autosaved():
        dialogue.show([f"“{clue.title}” {done} {candidate.name}"])


def _jot(dialogue: GameDialogue, typed: str) -> None:
    book, (which, _, text) = _open(dialogue), typed.partition(" ")
    if not which:
        raise BadAnswer("put a clue or a candidate, and the note, after the command: /jot 1a Lied")
    entry = _one_of(_entries(book), which, "clue or candidate")
    name, old = entry.title if isinstance(entry, Clue) else entry.name, book.note_on(entry)
    book.write_note(entry, text)
    done = "Noted on" if book.note_on(entry) else "There is now no note on"
    with dialogue.autosaved():
        dialogue.show([f"{done} “{name}”.", *([f"The note was: {old}"] if old else [])])


def _show(dialogue: GameDialogue, typed: str) -> None:
    book, (what, whom) = _open(dialogue), _two_parts(typed)
    if not what:
        raise BadAnswer("put a clue after the command, and then a person: /show 3 verger")
    audience = dialogue.game.audience(_one_of(_clues(book), what, "clue").id)
    people = {str(n): (name, id) for n, (id, name) in enumerate(audience.items(), 1)}
    if not whom and len(people) > 1:
        names = listed([f"{number} ({name})" for number, (name, _) in people.items()], "or")
        raise BadAnswer(f"say to whom, after the clue: {names}")
    chosen = _one_of(people, whom or "1", "person here", "/do")
    dialogue.playthrough.answer(AT_WILL)
    dialogue.answer(chosen)


def _debrief(dialogue: GameDialogue, typed: str) -> None:
    _open(dialogue)
    chapters = dialogue.game.debrief()
    if not typed:
        lines = (f"  {n}. {each.title} · {each.summary}" for n, each in enumerate(chapters, 1))
        dialogue.show([SPOILERS, *lines, "/debrief 1 opens the first, and /debrief all every one."])
        return
    for each in chapters if folded(typed) == _ALL else [numbered(chapters, typed, "part")]:
        dialogue.narrate([Scene("", each.title), Paragraph(each.summary), *each.solution])


_command = partial(Command, is_listed=lambda dialogue: dialogue.game.has_a_casebook)

COMMANDS = (
    _command("/casebook [WHICH]", "The questions and clues; or one candidate or clue.", _casebook),
    _command("/clue [N|WORDS|all]", "Read the latest clue, or another.", _clue),
    _command("/cross CANDIDATE", "Cross out a candidate, or bring it back.", _cross),
    _command("/pin CLUE CANDIDATE", "Pin a clue to a candidate, or take it off.", _pin),
    _command("/jot WHICH [TEXT]", "Write the note on a clue or a candidate, or erase it.", _jot),
    _command("/show CLUE [PERSON]", "Show a clue to someone who is here.", _show),
    _command("/debrief [N|all]", "At an ending: how each answer could have been known.", _debrief),
)
