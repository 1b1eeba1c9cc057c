"""The commands that look back: undo, and the journal."""

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Answer, Paragraph
from gravelight.plain.dialogue import Command, numbered
from gravelight.plain.game_dialogue import GameDialogue
from gravelight.play.journal import Journal, tally
from gravelight.play.markdown import export

_AROUND = 3  # events that /read gives on each side of what was found


def _undo(dialogue: GameDialogue, typed: str) -> None:
    playthrough = dialogue.playthrough
    playthrough.case.refuse_if_ironman("no undo")
    turn = numbered(playthrough.turns_asked()[::-1], typed, "answer") if typed else None
    done = dialogue.saves.undo(playthrough, turn)
    with dialogue.autosaved():
        dialogue.show([done])
        dialogue.look()


def _history(dialogue: GameDialogue, _: str) -> None:
    earlier_prompts = {prompt.turn: prompt for prompt in dialogue.playthrough.earlier_prompts()}
    if not dialogue.playthrough.turn:
        raise BadAnswer("Nothing has been answered yet.")
    dialogue.show(["Your answers, latest first. /undo and a number takes back that many."])
    dialogue.list_out(
        prompt.words + (f" ({prompt.scene})" if prompt.scene else "")
        if (prompt := earlier_prompts.get(turn))
        else "Out of reach: the game's log is damaged here."
        for turn in reversed(dialogue.playthrough.turns_asked())
    )


def _journal(dialogue: GameDialogue, _: str) -> None:
    dialogue.narrate(dialogue.game.documents() or [Paragraph("Nothing has been found yet.")])
    if dialogue.playthrough.notes:
        _notes(dialogue, "")


def _notes(dialogue: GameDialogue, _: str) -> None:
    notes = dialogue.playthrough.notes
    lines = (
        f"  {n}. {e.text}" + (f" ({e.where})" if e.where else "") for n, e in enumerate(notes, 1)
    )
    dialogue.show(
        ["Your notes:", *lines] if notes else ["You have no notes. /note TEXT writes one."]
    )


def _note(dialogue: GameDialogue, text: str) -> None:
    if not text:
        raise BadAnswer("put the note after the command: /note The cellar is locked")
    dialogue.playthrough.add_note(text)
    with dialogue.autosaved():
        dialogue.show([f"That is note {len(dialogue.playthrough.notes)}."])


def _erase(dialogue: GameDialogue, which: str) -> None:
    index, note = numbered([*enumerate(dialogue.playthrough.notes)], which, "note")
    dialogue.playthrough.delete_note(index)
    with dialogue.autosaved():
        dialogue.show([f"Erased: {note.text}"])


def _story(dialogue: GameDialogue, last: str) -> None:
    story = Journal(dialogue.playthrough)["story"]
    answers = [index for index, event in enumerate(story) if isinstance(event, Answer)]
    dialogue.narrate(story[numbered(answers[::-1], last, "answer") if last else 0 :])


def _search(dialogue: GameDialogue, words: str) -> None:
    if not words:
        raise BadAnswer("put the words after the command: /search cellar")
    journal = Journal(dialogue.playthrough)
    found = journal.search(words)
    parts = {part: journal[part] for part in {each.part for each in found}}
    dialogue.found = [
        parts[e.part][max(0, e.index - _AROUND) : e.index + _AROUND + 1] for e in found
    ]
    dialogue.show(
        [tally(found) + (" /read and a number gives what is around it." if found else "")]
    )
    if found:
        dialogue.list_out(f"{each.where}: {each.excerpt(words)}" for each in found)


def _read(dialogue: GameDialogue, which: str) -> None:
    dialogue.narrate(numbered(dialogue.found, which, "search result"))


def _export(dialogue: GameDialogue, _: str) -> None:
    path = export(dialogue.playthrough, dialogue.saves, in_full=dialogue.in_full)
    dialogue.show([f"Exported as Markdown to {path}"])


COMMANDS = (
    Command("/undo [N]", "Take back the last answer, or the last N.", _undo),
    Command("/history", "List the answers that can be taken back.", _history),
    Command("/journal", "Handouts, facts learnt and your notes.", _journal),
    Command("/note TEXT", "Write a note.", _note),
    Command("/notes", "List your notes.", _notes),
    Command("/erase N", "Delete a note.", _erase),
    Command("/story [N]", "The story so far, or its last N answers.", _story),
    Command("/search WORDS", "Search the journal and the story.", _search),
    Command("/read N", "Read around a search result.", _read),
    Command("/export", "Write the story and the journal as Markdown.", _export),
)
