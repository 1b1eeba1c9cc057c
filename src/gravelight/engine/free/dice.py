"""The command that rolls any dice."""

from gravelight.core.dice import Formula
from gravelight.core.errors import BadAnswer
from gravelight.engine.free.command import Command
from gravelight.engine.run import Run
from gravelight.engine.system import System

_USUAL = ("1d6", "2d6", "1d10", "2d10", "1d20", "1d100")


def commands(system: System) -> list[Command]:
    return [
        Command(
            "roll",
            "Checks and dice",
            "Roll any dice.",
            _roll,
            "DICE [WHAT FOR]",
            ("roll 2d6+1", "roll d100 Hours until help comes"),
            complete=lambda run, words: () if words else _USUAL,
        )
    ]


def _roll(run: Run, rest: str) -> None:
    dice, _, purpose = rest.partition(" ")
    try:
        formula = Formula.parse(dice)
    except ValueError as error:
        raise BadAnswer(str(error)) from None
    run.roll(formula, purpose or "Roll")
