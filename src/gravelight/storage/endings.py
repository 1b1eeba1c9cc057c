"""The endings that the player has reached, in any game: one file, changed under a lock."""

from pathlib import Path

from pydantic import Field

from gravelight.core.narration import ENDING_TITLES
from gravelight.engine.game import Game
from gravelight.storage.comments import rewrite
from gravelight.storage.disk import locked
from gravelight.story.sources.source import Source
from gravelight.story.validation.tables import Table, read_table

FORMAT = 1
Found = dict[str, dict[str, str]]  # an adventure's id, then a node's, to the name that was seen


class _EndingsTable(Table):
    noun = "a list of endings"

    format: int
    found: Found = Field(default_factory=dict)


class Endings:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "endings.toml"

    def read(self) -> Found:
        if not self.path.exists():
            return {}
        source = Source.read(self.path)
        source.require_format("endings", FORMAT)
        return read_table(_EndingsTable, source, None).found

    def record(self, game: Game) -> None:
        """Record the game's ending, if the author wrote it: a death on the way is none."""
        node = game.adventure.nodes[game.position.state.node or game.node]  # it may be a copy
        if not game.ending or node.ending != game.ending:
            return
        if game.started_with:  # only a test
            return
        kind = ENDING_TITLES[game.ending]
        name = game.scene_title if node.title else game.node
        with locked(self.path):
            found = self.read()  # a file that cannot be read raises, and is not written over
            found.setdefault(game.adventure.header.id, {})[game.node] = (
                name if game.ending == "other" else f"{name} ({kind.lower()})"
            )
            rewrite(self.path, {"format": FORMAT, "found": found})
