"""The commands of the story view, and those that answer in another way than usual."""

from gravelight.core.errors import BadAnswer
from gravelight.core.line_prompt import LinePrompt
from gravelight.core.prompts import OptionPrompt, TextPrompt
from gravelight.core.retelling.story import Retelling
from gravelight.engine.attempts.own_words import SAY
from gravelight.engine.menus import AT_WILL
from gravelight.plain import pages
from gravelight.plain.console import by_key, folded
from gravelight.plain.dialogue import Command, numbered
from gravelight.plain.game_dialogue import GameDialogue
from gravelight.play.journal import Journal
from gravelight.play.retold_page import retold_story


def _view(dialogue: GameDialogue, typed: str) -> None:
    wanted = {"": not dialogue.in_full, "full": True, "story": False}.get(folded(typed))
    if wanted is None:
        raise BadAnswer(f"/view takes story or full, not '{typed}'")
    dialogue.prefer(full_view=wanted)
    dialogue.show([f"This is the {'full' if wanted else 'story'} view."])
    dialogue.look()


def _open(dialogue: GameDialogue, typed: str) -> None:
    story = retold_story(dialogue.game.adventure, Journal(dialogue.playthrough).whole_story)
    lines = [each for each in reversed(story) if isinstance(each, Retelling)]
    back, line = numbered([*enumerate(lines, 1)], typed or "1", "retold line")
    dialogue.show([line.text])
    dialogue.narrate(line.events)
    dialogue.teach(line.events)
    dialogue.show([f"Type /open {back + 1} for the line before."] if back < len(lines) else [])


def _detail(dialogue: GameDialogue, typed: str) -> None:
    prompt = dialogue.prompt
    if not isinstance(prompt, OptionPrompt):
        raise BadAnswer("there are no options just now")
    if not typed:
        dialogue.show(pages.prompt_lines(prompt))
        return
    id = prompt.accept(by_key(prompt, typed)).value
    option = next(each for each in (*prompt.options, *prompt.unlisted) if each.id == id)
    dialogue.show([f"{option.label}: {option.detail or 'there is no more to it'}"])


def _do(dialogue: GameDialogue, typed: str) -> None:
    prompt = dialogue.prompt
    is_a_choice = isinstance(prompt, OptionPrompt) and AT_WILL in prompt.unlisted
    if not (is_a_choice or isinstance(prompt, LinePrompt)):
        raise BadAnswer("/do works where the story gives you a choice")
    if typed and dialogue.game.is_sealed and not is_a_choice:
        dialogue.answer(f"do {typed}")
        return
    if not (typed and is_a_choice):
        dialogue.answer(AT_WILL.id)
        return
    TextPrompt("").accept(typed)  # so that a refusal leaves no menu open
    for each in (AT_WILL.id, SAY):
        dialogue.playthrough.play(each, auto_stops=False, asks_who=False)
    dialogue.answer(typed)


def _who(dialogue: GameDialogue, typed: str) -> None:
    if folded(typed) in ("on", "off"):
        dialogue.prefer(choose_who=(asks := folded(typed) == "on"))
        dialogue.show(["You will be asked who tries." if asks else "The likeliest will try."])
    elif typed:
        dialogue.answer(typed, asks_who=True)
    else:
        raise BadAnswer("put an answer after the command, as in /who 1; or on, or off")


COMMANDS = (
    Command("/do [WORDS]", "Do something else: from a menu, or in your own words.", _do),
    Command("/who ANSWER|on|off", "Answer, and then say who tries; or always say.", _who),
    Command("/view [story|full]", "Tell rolls as a story, or with all their arithmetic.", _view),
    Command("/open [N]", "The dice behind the last retold line, or the Nth from last.", _open),
    Command("/detail [N]", "The working behind each option's odds, or the Nth's.", _detail),
)
