"""A flow that leads to an internal error, from whatever was being played when it came."""

from pathlib import Path
from typing import Any

import tomli_w

from gravelight.engine.game import Opening
from gravelight.engine.party import CREATE
from gravelight.engine.registry import find_system, installed_systems
from gravelight.engine.wizard import Wizard, WizardSetup
from gravelight.play.flows.runner import SUFFIX
from gravelight.play.flows.text import FlowText
from gravelight.play.flows.writer import flow_of
from gravelight.play.playthrough import Playthrough
from gravelight.storage.disk import write_atomically
from gravelight.storage.library import load_adventure
from gravelight.story.adventure import Adventure

_COMMENT = "The way to an internal error."


def write_the_way_to(stage: object, path: Path) -> None:
    """Write a flow to the error, with no transcript, since making one would meet it again."""
    match stage:
        case Playthrough():
            text = flow_of(stage, path).text(path.parent)
        case Opening(adventure, party, dice, point):
            keys: dict[str, Any] = {"dice": dice.forced, "real_dice": dice.typed}
            keys["start"] = point.table if point else None
            text = FlowText(adventure, _COMMENT, (), {}, party, dice.seed, **keys).text(path.parent)
        case Wizard(setup=WizardSetup() as setup):
            text = _of_a_wizard(stage, setup, path)
        case _:
            return
    write_atomically(path, text.encode())


def _of_a_wizard(wizard: Wizard[Any], setup: WizardSetup, path: Path) -> str:
    dice, party = wizard.dice, setup.party
    adventure = setup.adventure or _stand_in(setup, path)
    answers = [*wizard.answers, *([] if wizard.broken_by is None else [wizard.broken_by])]
    if CREATE in party:
        answers = ["random"] * party.count(CREATE) if setup.at_random else answers
        flow = FlowText(adventure, _COMMENT, answers, {}, party, dice.seed, real_dice=dice.typed)
        return flow.text(path.parent)
    sequel = {"adventure": adventure.path.name, "seed": dice.seed, "between": answers}
    first = FlowText(adventure, _COMMENT, (), {}, party).text(path.parent)
    return f"{first}\n[[then]]\n{tomli_w.dumps(sequel)}"


def _stand_in(setup: WizardSetup, flow: Path) -> Adventure:
    """Write an adventure that is over as it begins, since a flow needs one."""
    path = flow.with_name(flow.name.removesuffix(SUFFIX) + ".adventure.toml")
    table = {
        "format": 1,
        "id": "stand-in",
        "title": "Stand-in",
        "system": next(e for e in installed_systems() if find_system(e) is setup.system),
        "start": "end",
        "party_size": [1, len(setup.party)],
        "nodes": {"end": {"text": "Nothing happens.", "ending": "other"}},
    }
    write_atomically(path, tomli_w.dumps(table).encode())
    return load_adventure(path)
