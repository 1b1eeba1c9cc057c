"""Writing flows: from a bot's answers, or from a game that someone has played."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from gravelight.core.errors import GravelightError
from gravelight.engine.game import Game
from gravelight.play.flows import transcripts
from gravelight.play.flows.runner import SUFFIX, run_flow
from gravelight.play.flows.text import FlowText
from gravelight.play.history import History
from gravelight.play.named_saves import save_a_copy
from gravelight.play.playthrough import Playthrough
from gravelight.storage.characters import refuse_to_replace
from gravelight.storage.disk import write_atomically
from gravelight.storage.save_file import SUFFIX as SAVE_SUFFIX


def write_flow(flow: FlowText, path: Path, signature: str = "") -> None:
    """Write the flow, and its transcript unless it is one that breaks the story."""
    write_atomically(path, flow.text(path.parent, signature).encode())
    if flow.expect:
        transcripts.keep(path, run_flow(path, adventure=flow.adventure).transcript)


def write_game(playthrough: Playthrough, path: Path) -> None:
    if not path.name.endswith(SUFFIX):
        raise GravelightError(f"a flow's name ends in {SUFFIX}, and '{path.name}' does not")
    refuse_to_replace(path)
    if playthrough.game.prompt and playthrough.broken_by is None:  # or it would be a second save
        playthrough.case.refuse_if_ironman("no flow until it is over")
    write_flow(flow_of(playthrough, path), path)


def flow_of(playthrough: Playthrough, path: Path) -> FlowText:
    """Return the game as a flow: from its start if the log allows, or else from a new save."""
    game, broken_by = playthrough.game, playthrough.broken_by
    expect = {} if broken_by is not None else {"node": game.node, "ending": game.ending}
    last = [] if broken_by is None else [broken_by]
    if start := _retraced(playthrough):
        answers = [*start.pop("answers"), *last]
        return FlowText(game.adventure, "A game as it was played.", answers, expect, **start)
    save = path.with_name(path.name.removesuffix(SUFFIX) + SAVE_SUFFIX)
    save_a_copy(playthrough, save)
    comment = "A game from where it was saved; its log could not retrace it."
    return FlowText(game.adventure, comment, last, expect, load=save.name)


def _retraced(playthrough: Playthrough) -> dict[str, Any] | None:
    """Return the flow's keys, if playing them comes to the very same position."""
    game, turns = playthrough.game, History(playthrough.log).turns
    with suppress(GravelightError, LookupError, TypeError):
        first = playthrough.log.entries()[0]
        answers = [turn.answer for turn in turns if turn.answer is not None]
        dice = first["start"]["dice"]
        keys = {"seed": dice["seed"], "dice": dice["forced"], "real_dice": dice["typed"]}
        keys |= {"start": game.started_with, "sealed": game.is_sealed}
        party = playthrough.case.members(game.adventure) or first["party"]
        again = Game.start(game.adventure, party, **keys)
        for answer in answers:
            again.answer(answer)
        if again.position == game.position:
            return {**keys, "party": party, "answers": answers}
    return None
