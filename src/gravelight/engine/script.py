"""What play would otherwise work out again at every visit to a node."""

from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from gravelight.core.events import EndingKind, Event, Scene
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.improvised import is_free
from gravelight.story.adventure import Adventure, owner_id
from gravelight.story.validation.expressions import Evaluator
from gravelight.story.validation.schema import Choice, Node
from gravelight.story.validation.text_parser import has_variations


@dataclass(slots=True)
class PreparedChoice:
    """A choice, with what a prompt needs of it in one place."""

    key: str
    choice: Choice
    owner: str
    once: bool
    is_open: Evaluator | None
    has_odds: bool
    option: Option | None  # as offered when it is open, if that never varies
    # Most choices set a variable or two and go to a node. Those are run at once, with no frame.
    goes_to: str | None
    on_the_way: tuple[Any, ...]

    @classmethod
    def of(cls, node: str, key: str, choice: Choice) -> "PreparedChoice":
        steps, jump = choice.steps, choice.goto
        simple = all(step.only_tells and not (step.when or step.once) for step in steps[:-1])
        to = next(iter(jump.effects())).id if jump and simple else None
        has_odds = not to and any(step.has_odds for step in steps)
        is_open = choice.when.evaluate if choice.when else None
        return cls(
            key,
            choice,
            owner_id("nodes", node, key),
            choice.once,
            is_open,
            has_odds,
            None if has_odds or choice.text.varies else Option(key, choice.text.line(None)),
            to,
            steps[:-1],
        )


@dataclass(slots=True)
class PreparedNode:
    """A node, with what never varies in it worked out: `arrival` and `prompts`, where it can be."""

    id: str
    owner: str
    ending: EndingKind | None
    has_steps: bool
    safe: bool
    choices: dict[str, PreparedChoice]
    conditional: list[PreparedChoice]
    arrival: tuple[Event, ...] | None
    fixed_options: bool
    prompts: dict[int, OptionPrompt] = field(default_factory=dict)  # by which choices are open


class Script(dict[str, PreparedNode]):
    """An adventure's prepared nodes, by id. Each is built when it is first reached."""

    def __init__(self, adventure: Adventure) -> None:
        self._nodes = adventure.nodes  # not the adventure, which would then never be freed
        self.is_free = is_free(adventure)
        self.usable = [id for id, item in adventure.items.items() if item.do]
        self.has_variations = has_variations(adventure.context)
        self.marks: dict[tuple[str, int], str] = {}  # of `once` steps, by owner and the step's `id`

    def __missing__(self, id: str) -> PreparedNode:
        node = self._nodes[id]
        choices = [PreparedChoice.of(id, *keyed) for keyed in node.keyed_choices.items()]
        self[id] = PreparedNode(
            id=id,
            owner=owner_id("nodes", id),
            ending=node.ending,
            has_steps=bool(node.steps),
            safe=bool(node.safe),
            choices={each.key: each for each in choices},
            conditional=[each for each in choices if each.is_open or each.once],
            arrival=_fixed_arrival(id, node),
            fixed_options=not any(map(_varies, choices)),
        )
        return self[id]


def _fixed_arrival(id: str, node: Node) -> tuple[Event, ...] | None:
    if node.again or node.text.varies or (node.title and node.title.varies):
        return None
    return Scene(id, node.title.line(None) if node.title else ""), *node.text.paragraphs(None)


def _varies(each: PreparedChoice) -> bool:
    locked = each.choice.locked
    return each.option is None or (locked is not None and locked.varies)


_SCRIPTS: WeakKeyDictionary[Adventure, Script] = WeakKeyDictionary()


def script_of(adventure: Adventure) -> Script:
    if adventure not in _SCRIPTS:
        _SCRIPTS[adventure] = Script(adventure)
    return _SCRIPTS[adventure]
