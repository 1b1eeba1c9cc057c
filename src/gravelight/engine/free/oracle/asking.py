"""The commands that put a question to the oracle, begin a scene, and set the tension."""

from functools import partial

from gravelight.core.errors import BadAnswer
from gravelight.core.line_prompt import ASIDE, ASKED
from gravelight.core.matching import nearest
from gravelight.core.oracle.answers import ODDS, roll_verdict
from gravelight.core.oracle.scenes import TENSIONS, roll_opening, tension_after
from gravelight.core.prompts import TextPrompt
from gravelight.engine.free.command import Command, begin_scene
from gravelight.engine.free.oracle.keeping import LONGEST_NAME, change, oracle_of
from gravelight.engine.free.oracle.tables import GROUP, tell_result
from gravelight.engine.free.oracle.views import tension_in_words
from gravelight.engine.menus import BACK, choose, option
from gravelight.engine.run import Run
from gravelight.engine.system import System

_USUAL_ODDS = "even"
_OTHER_WORDS = {
    "very unlikely": "remote",
    "very likely": "sure",
    "50/50": "even",
    "certain": "sure",
    "impossible": "remote",
    **{f"{chance}%": odds for odds, chance in ODDS.items()},
}
_ALL_ODDS = ", ".join(f"{odds} {chance}%" for odds, chance in ODDS.items())


def commands(system: System) -> list[Command]:
    return [
        Command(
            "ask",
            GROUP,
            "Ask a question of yes or no.",
            partial(_ask, system),
            "[ODDS] QUESTION",
            ("ask likely Is the door locked?", "ask Is anyone home?"),
            (
                f"The chance of a yes: {_ALL_ODDS}. Left out, the odds are {_USUAL_ODDS}.",
                "“And” makes the answer more so, and “but” takes something back. Tension makes "
                "“and” and events more common. It never changes the chance of a yes.",
            ),
            lambda run, words: () if words else ODDS,
            _compose_question,
            takes_any_words=True,
        ),
        Command(
            "scene",
            GROUP,
            "Begin the scene that you expect, and learn whether it goes so.",
            partial(_scene, system),
            "[TITLE]",
            ("scene The road in", "scene Questions at the inn"),
            (
                "The first scene is as you set it. A later one may be altered or interrupted, and "
                "more often at a high tension.",
                "Tension rises by 1 with a scene that goes as expected, and falls by 2 with one "
                "that is interrupted.",
            ),
            takes_any_words=True,
        ),
        Command(
            "tension",
            GROUP,
            "Show the tension, or set it to suit the story.",
            _tension,
            "[up|down|1-5]",
            ("tension up", "tension 2"),
            complete=lambda run, words: () if words else ("up", "down", *map(str, TENSIONS)),
        ),
    ]


def _compose_question(run: Run) -> str | None:
    options = [option(odds, odds.capitalize(), f"{chance}%") for odds, chance in ODDS.items()]
    odds = choose(run, "How likely is a yes?", [*options, BACK])
    if odds == BACK.id:
        return None
    return f"{odds} {run.ask(lambda: TextPrompt('What is the question?'))}".strip()


def odds_in(question: str) -> tuple[str, str]:
    """Split a question from the odds before it. A slip is refused, and not taken for even."""
    words = [word.rstrip(":,") for word in question.lower().split()[:2]] or [""]
    for start in (" ".join(words), words[0]):
        if odds := start if start in ODDS else _OTHER_WORDS.get(start):
            return odds, " ".join(question.split()[len(start.split()) :])
    near = nearest(words[0], ODDS) if question[:1].islower() and len(words[0]) > 3 else None
    if near or words[0].endswith("%"):
        hint = f"did you mean '{near}'? " if near else ""
        raise BadAnswer(f"'{words[0]}' is not one of the odds; {hint}They are {_ALL_ODDS}")
    return _USUAL_ODDS, question


def _ask(system: System, run: Run, rest: str) -> None:
    odds, question = odds_in(rest)
    verdict = roll_verdict(run, odds, oracle_of(run).tension)
    run.note(f"Oracle ({odds}): {verdict}", topic=ASKED + question)
    if verdict.brings_an_event:
        tell_result(system, run, "Meanwhile", "event")


def _scene(system: System, run: Run, title: str) -> None:
    if len(title) > LONGEST_NAME:
        raise BadAnswer(f"a scene's title can be at most {LONGEST_NAME} characters long")
    oracle = oracle_of(run)
    change(run, scenes=oracle.scenes + 1)
    begin_scene(run, f"Scene {oracle.scenes + 1}{': ' if title else ''}{title}")
    if not oracle.scenes:
        run.note("The first scene is as you set it.", topic=ASIDE)
        return
    opening = roll_opening(run, oracle.tension)
    if opening == "expected":
        run.note("The scene goes as expected.", topic=ASIDE)
    elif opening == "altered":
        tell_result(system, run, "Altered", "scene change")
    else:
        tell_result(system, run, "Interrupted", "event")
    if (tension := tension_after(opening, oracle.tension)) != oracle.tension:
        _set_tension(run, tension)


def _tension(run: Run, rest: str) -> None:
    now = oracle_of(run).tension
    named = {"": now, "up": now + 1, "+1": now + 1, "down": now - 1, "-1": now - 1}
    named |= {word: level for level, name in TENSIONS.items() for word in (str(level), name)}
    if (tension := named.get(rest.lower(), 0)) not in TENSIONS:
        span = f"{min(TENSIONS)} to {max(TENSIONS)}"
        raise BadAnswer(f"tension is {now}, and runs from {span}; write up, down or a number")
    _set_tension(run, tension)


def _set_tension(run: Run, tension: int) -> None:
    before = oracle_of(run).tension
    change(run, tension=tension)
    verb = "is" if tension == before else "rises to" if tension > before else "falls to"
    run.note(f"Tension {verb} {tension_in_words(tension)}.", topic=ASIDE)
