"""A game in plain mode, with all its commands."""

from collections.abc import Sequence
from typing import ClassVar

from gravelight.plain import (
    casebook_commands,
    history_commands,
    save_commands,
    story_commands,
    view_commands,
)
from gravelight.plain.dialogue import Command
from gravelight.plain.game_dialogue import GameDialogue

WITHIN_A_GAME = (
    *story_commands.COMMANDS,
    *view_commands.COMMANDS,
    *casebook_commands.COMMANDS,
    *history_commands.COMMANDS,
    *save_commands.COMMANDS,
)


class PlainGame(GameDialogue):
    commands: ClassVar[Sequence[Command]] = (*WITHIN_A_GAME, *save_commands.LEAVING)
