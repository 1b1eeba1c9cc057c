"""The story prompt of a free game: a line, which is a command or the player's prose."""

import json
from dataclasses import replace
from functools import partial
from typing import cast

from gravelight.core.errors import BadAnswer
from gravelight.core.grammar import capitalised
from gravelight.core.line_prompt import AS_A_LINE, ENCLOSED, KEEP, LinePrompt
from gravelight.core.matching import nearest
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.core.referee import Question
from gravelight.engine.free import recovery
from gravelight.engine.free.command import Command, NotNow, add_entries
from gravelight.engine.free.completion import completions
from gravelight.engine.free.menu import choose_a_line
from gravelight.engine.free.registry import commands_of
from gravelight.engine.free.sealed import bearings
from gravelight.engine.free.sealed.registry import sealed_commands_of
from gravelight.engine.free.sealed.settings import common
from gravelight.engine.free.session import write
from gravelight.engine.menus import AT_WILL
from gravelight.engine.run import Run
from gravelight.engine.system import System

_USUAL_HINT = "Write the story, or a command · Tab completes · Enter for the menu · help"
_SHORTEST_SENTENCE = 3  # words
_LONGEST_SLIP = 12  # words; a longer line that begins with no command is prose
_STOPS = ".!…"
_RUN, _MEND = "run", "mend"


def offer(run: Run) -> str | None:
    """Ask for a line, and act on it. Return the node to go to, if play is to move."""
    start = run.adventure.header.start
    if run.script.is_free and run.state.node != start and any(e.standing for e in run.members):
        return start  # the party has come round, or was beaten and spared
    recovery.tell(run)
    run.system.before_prompt(run)
    system, line = cast(System, run.system), ""
    commands = sealed_commands_of(system) if run.state.is_sealed else commands_of(system)
    if run.state.is_sealed:
        bearings.tell_what_is_new(run)
    while True:
        line, is_done = _ask(run, commands, line), True
        if not line:
            line, is_done = choose_a_line(run, commands)
            if is_done:
                run.note(line, topic=AS_A_LINE)
                word, _, rest = line.partition(" ")
                commands[word].perform(run, rest)
        else:
            is_done = _take(run, commands, line)
        if is_done or not line:
            return None


def _ask(run: Run, commands: dict[str, Command], draft: str) -> str:
    def prompt() -> LinePrompt:
        urgent = [each.label for each in run.system.interludes(run) if each.advised]
        usual = common("help")["hint"] if run.state.is_sealed else _USUAL_HINT
        hint = f"Type do for: {', '.join(urgent)}" if urgent else usual
        complete = partial(completions, run, commands)
        return LinePrompt("", draft=draft, hint=hint, is_urgent=bool(urgent), complete=complete)

    line, _, enclosed = run.ask(prompt).partition(ENCLOSED)
    if enclosed:
        add_entries(run, _sections(enclosed))
    return "do" if line == AT_WILL.id else line


def _sections(enclosed: str) -> dict[str, dict[str, object]]:
    try:
        return {section: dict(tables) for section, tables in json.loads(enclosed).items()}
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise BadAnswer("what is enclosed with this line is not tables in JSON") from None


def _take(run: Run, commands: dict[str, Command], line: str) -> bool:
    """Run the line or keep it, asking if it could be either. Return False if it is to be mended."""
    first, _, rest = line.partition(" ")
    if first.startswith("/") and first[1:].isalpha():
        raise BadAnswer(f"there is no command {first} here; those of free play have no slash")
    words = len(line.split())
    is_a_sentence = line[-1] in ".!…\"”'’" and line.count('"') != 2
    word = first.lower() if first.lower() in commands else None
    is_written_out = first[0].isupper() and (is_a_sentence or line.endswith("?"))
    if word and is_written_out and not _reads_as(run, commands[word], rest):
        word = None
    elif word and is_written_out:
        rest = rest.rstrip(_STOPS)
    elif not word and first.isalpha() and words <= _LONGEST_SLIP and not is_a_sentence:
        word = nearest(first, commands)
    if not word and line.isalpha() and line.islower():
        raise BadAnswer(f"there is no command '{line}'; try 'help {line}', or 'write {line}'")
    fault = _fault_in(run, commands[word], rest) if word else ""
    if not word or (fault and word != first.lower() and words >= _SHORTEST_SENTENCE):
        write(run, line)
        return True
    if word == first and not fault and (word == "write" or not is_a_sentence):
        commands[word].perform(run, rest)
        return True
    is_a_slip = words < _SHORTEST_SENTENCE or any(map(str.isdecimal, line))
    if word == first and is_a_slip and not is_a_sentence:
        raise BadAnswer(fault)
    is_story = is_a_sentence or (bool(fault) and not first.islower())
    answer = run.ask(partial(_query, word, rest, fault, is_story))
    if answer == KEEP:
        write(run, line)
    elif answer == _RUN:
        commands[word].perform(run, rest)
    return answer != _MEND


def _reads_as(run: Run, command: Command, rest: str) -> bool:
    """Whether a sentence is also this command, in words that the rules know already."""
    if command.takes_any_words:
        return rest.endswith("?") and not _fault_in(run, command, rest)
    trial = _trial(run)
    is_valid = not _refusal(trial, command, rest.rstrip(_STOPS))
    return is_valid and trial.adventure is run.adventure and bool(rest)


def _trial(run: Run) -> Run:
    return run.what_if(dice=replace(run.dice, typed=True, forced=()))


def _fault_in(run: Run, command: Command, rest: str) -> str:
    return _refusal(_trial(run), command, rest)


def _refusal(trial: Run, command: Command, rest: str) -> str:
    """Try the command on a copy, as far as its first die or question, and return its refusal."""
    try:
        command.perform(trial, rest)
    except (Question, NotNow):
        pass
    except BadAnswer as error:
        return str(error)
    return ""


def _query(word: str, rest: str, fault: str, is_story: bool) -> OptionPrompt:
    options = (
        Option(KEEP, "Keep it as story", sensible=is_story),
        Option(_RUN, f"Run the command: {word} {rest}".strip(), sensible=True),
        Option(_MEND, "Mend the line", sensible=True),
    )
    text = f"Is that story, or the command '{word}'?"
    if fault:
        text += f" As a command: {fault}"
    return OptionPrompt(capitalised(text), tuple(e for e in options if not fault or e.id != _RUN))
