"""What play would otherwise work out again at every visit to a node."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from gravelight.core.events import Event, Scene
from gravelight.core.prompts import OptionPrompt
from gravelight.engine.state import Frame
from gravelight.story.adventure import Adventure, owner_id
from gravelight.story.schema import Choice, Node


@dataclass(slots=True)
class Branching:
    """A choice, with the frame that taking it starts."""

    key: str
    choice: Choice
    frame: Frame
    has_odds: bool


@dataclass(slots=True)
class Stage:
    """A node. `arrival` and `prompts` are kept only where no part of them can vary."""

    id: str
    node: Node
    frame: Frame
    choices: dict[str, Branching]
    conditional: list[Branching]
    arrival: tuple[Event, ...] | None
    fixed_options: bool
    prompts: dict[int, OptionPrompt] = field(default_factory=dict)  # by which choices are open


class Script(dict[str, Stage]):
    """By node id. A stage is built when it is first reached."""

    def __init__(self, nodes: dict[str, Node]) -> None:
        self._nodes = nodes

    def __missing__(self, id: str) -> Stage:
        node = self._nodes[id]
        choices = [
            Branching(
                key,
                choice,
                Frame(owner_id("nodes", id, key)),
                any(s.has_odds for s in choice.steps),
            )
            for key, choice in node.keyed_choices.items()
        ]
        self[id] = Stage(
            id=id,
            node=node,
            frame=Frame(owner_id("nodes", id)),
            choices={each.key: each for each in choices},
            conditional=[each for each in choices if each.choice.when or each.choice.once],
            arrival=_fixed_arrival(id, node),
            fixed_options=not any(map(_varies, choices)),
        )
        return self[id]


def _fixed_arrival(id: str, node: Node) -> tuple[Event, ...] | None:
    if node.again or node.text.varies or (node.title and node.title.varies):
        return None
    return Scene(id, node.title.line(None) if node.title else ""), *node.text.paragraphs(None)


def _varies(each: Branching) -> bool:
    text, locked = each.choice.text, each.choice.locked
    return each.has_odds or text.varies or (locked is not None and locked.varies)


_SCRIPTS: WeakKeyDictionary[Adventure, Script] = WeakKeyDictionary()


def script_of(adventure: Adventure) -> Script:
    if adventure not in _SCRIPTS:
        _SCRIPTS[adventure] = Script(dict(adventure.nodes))
    return _SCRIPTS[adventure]
