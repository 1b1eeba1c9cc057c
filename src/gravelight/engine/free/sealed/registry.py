"""The commands of a sealed case: its own, and those of free play that leave its truth alone."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Document
from gravelight.core.line_prompt import ASKED, HELP
from gravelight.engine.frames import steps_of
from gravelight.engine.free import helping
from gravelight.engine.free.command import Command, NotNow
from gravelight.engine.free.oracle.asking import odds_in
from gravelight.engine.free.registry import commands_of
from gravelight.engine.free.sealed import bearings, commands
from gravelight.engine.free.sealed.recognising import passages_near, why_sealed
from gravelight.engine.free.sealed.settings import FILE, common
from gravelight.engine.free.steps.forms import forms_of
from gravelight.engine.free.withheld import the_cases_people
from gravelight.engine.improvised import TYPED
from gravelight.engine.menus import choose, option
from gravelight.engine.run import Run
from gravelight.engine.steps.fight import Fighting
from gravelight.engine.system import System


@cache
def sealed_commands_of(system: System) -> dict[str, Command]:
    """Return the commands by word. One that is left out has no group, and only says why."""
    usual = commands_of(system)
    left_out = {**common("left_out"), **system.data[FILE]["left_out"]}
    found = {each.word: each for each in commands.commands()}
    for word, command in usual.items():
        if word not in {*found, *left_out}:
            found[word] = replace(command, perform=partial(_guarded, command))
    found["ask"] = replace(
        usual["ask"],
        perform=partial(_ask, usual["ask"]),
        details=(common("help")["oracle"], *usual["ask"].details),
    )
    advice = {
        want: line for want, line in forms_of(system).advice.items() if line.split()[0] in found
    }
    found["help"] = replace(usual["help"], perform=partial(_help, found, advice))
    refused = {
        word: replace(usual[word], group="", perform=partial(_refuse, word, why))
        for word, why in left_out.items()
    }
    return found | refused


def _ask(usual: Command, run: Run, rest: str) -> None:
    _, question = odds_in(rest)
    if not question:
        raise BadAnswer("in a sealed case the oracle must hear the question; put it after 'ask'")
    if why := why_sealed(run, question) or _left_to_a_clue(run, question):
        run.note(f"Oracle: sealed. {why}", topic=ASKED + question)
    else:
        usual.perform(run, rest)


def _left_to_a_clue(run: Run, question: str) -> str:
    """One word in common may be chance, so show the player what the clues say, and ask."""
    if not (near := passages_near(run, question)):
        return ""
    words = common("passages")
    lines = [f"Clue {clue.tag}: {sentence}" for clue, sentence in near]
    run.tell(Document(HELP, words["title"], (helping.listing(lines),)))
    options = [option(id, words[id]) for id in ("same", "other")]
    return words["stands"] if choose(run, words["question"], options) == "same" else ""


def _help(found: Mapping[str, Command], advice: Mapping[str, str], run: Run, topic: str) -> None:
    helping.tell_help(run, found, advice, topic)
    if not topic:
        run.tell(bearings.how_to_play())


def _refuse(word: str, why: str, run: Run, rest: str) -> None:
    raise (BadAnswer if rest else NotNow)(f"a sealed case has no '{word}': {why}")


def _guarded(command: Command, run: Run, rest: str) -> None:
    """Perform a command, unless it would start a fight with one of the case's people."""
    command.perform(run, rest)
    if not (run.state.frames and run.frame.owner.startswith(TYPED)):
        return
    named = set(_words_in(json.loads(run.frame.owner.removeprefix(TYPED))))
    if named & the_cases_people(run) and isinstance(steps_of(run, run.frame)[0], Fighting):
        raise NotNow(common("refusals")["fight"])


def _words_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _words_in(each)
