"""Turns one passage into a node.

Twine runs a page top to bottom, with its links among the words, whereas a node has text, then
steps, then choices.
"""

from collections import Counter
from dataclasses import dataclass, field

from gravelight.authoring.twee import prose
from gravelight.authoring.twee.assignments import assignment_step, inline_text
from gravelight.authoring.twee.expressions import (
    LONGEST,
    Translation,
    Translator,
    joined,
    literal,
    negated,
    truth,
)
from gravelight.authoring.twee.node_ids import NodeIds
from gravelight.authoring.twee.parts import (
    Assign,
    If,
    Jump,
    Leftover,
    Link,
    Part,
    Print,
    Words,
    walk,
)
from gravelight.authoring.twee.passages import Note, Spot
from gravelight.authoring.twee.scenes import (
    BACK,
    Choice,
    Scene,
    Step,
    every_step,
    leaves,
    take_goto,
)
from gravelight.authoring.twee.terms import Unsupported


@dataclass
class _Block:
    """A passage, or one branch or link in it. Words wait, so that a step splits no paragraph."""

    guards: tuple[Translation, ...] = ()  # what must hold for its links to be offered
    in_link: bool = False
    steps: list[Step] = field(default_factory=list)
    words: str = ""
    reads: set[str] = field(default_factory=set)  # the variables in the waiting words
    writes: set[str] = field(default_factory=set)
    has_exit: bool = False  # there is sure to be a way on from it


class NodeBuilder:
    def __init__(self, scene: Scene, nodes: NodeIds, translator: Translator) -> None:
        self.scene = scene
        self.nodes = nodes
        self.translator = translator
        self.top = _Block()
        self.clicked: _Block | None = None  # the body of the latest link
        self.flags: list[str] = []
        self.still_to_set: Counter[str] = Counter()

    def build(self, parts: list[Part]) -> bool:
        """Fill the scene, and return whether it is sure to have a way on."""
        settings = (each for each in walk(parts, clicked=False) if isinstance(each, Assign))
        self.still_to_set.update(each.name for each in settings)
        steps = self.fill(self.top, parts).steps
        self.scene.goto = take_goto(steps)
        self.scene.do = [*({"set": {flag: False}} for flag in self.flags), *steps]
        return self.top.has_exit

    def note(self, spot: Spot, message: str) -> None:
        self.scene.notes.append(Note(spot, message))

    def fill(self, block: _Block, parts: list[Part]) -> _Block:
        for index, part in enumerate(parts):
            if isinstance(part, Words):
                block.words += prose.escaped(part.text)
                continue
            try:
                self.add(block, part, parts[index + 1 : index + 2])
            except Unsupported as error:
                self.translator.doubts[:] = [f"this is left out: {error}"]
            self.note_doubts(part.spot)
        self.flush(block)
        return block

    def note_doubts(self, spot: Spot) -> None:
        while self.translator.doubts:
            self.note(spot, self.translator.doubts.pop())

    def add(self, block: _Block, part: Part, following: list[Part]) -> None:
        match part:
            case Print(spot, term):
                block.words += self.printed(part)
                block.reads |= term.variables
            case Assign(spot, name, term):
                self.still_to_set[name] -= not block.in_link
                self.act(block, [assignment_step(name, term, self.translator)], {name})
            case If():
                self.branch(block, part, following)
            case Link():
                self.link(block, part)
            case Jump(spot, target):
                node, doubt = self.nodes.find(target, spot)
                if node == BACK and (block is not self.clicked or following):
                    raise Unsupported("only a plain link can lead back")
                self.translator.doubts += filter(None, [doubt])
                self.act(block, [{"goto": node}], set())
                block.has_exit = True
            case Leftover(spot, ""):
                self.scene.remarks.append(spot.source)
            case Leftover(spot, why):
                self.note(spot, why)

    def printed(self, part: Print) -> str:
        source = part.spot.source
        if source[0] in "$_" and source not in self.translator.variables.assigned:
            if source[0] == "$":  # an underscore is more likely to be just that
                self.note(part.spot, f"{source} has no value here, so it is shown as written")
            return prose.escaped(source)
        return prose.template(self.translator.pieces(part.term))

    def act(self, block: _Block, steps: list[Step], writes: set[str]) -> None:
        if writes & block.reads or any({"say", "goto"} & e.keys() for e in every_step(steps)):
            self.flush(block)
        block.steps += steps
        block.writes |= writes

    def flush(self, block: _Block) -> None:
        words, reads = block.words, block.reads
        block.words, block.reads = "", set()
        told = any({"say", "goto"} & each.keys() for each in every_step(block.steps))
        if block is self.top and not (told or self.scene.text or self.scene.title):
            self.scene.title, words = prose.split_title(words)
        text = prose.paragraphs(words)
        if not text:
            return
        # A node's own text comes before its steps, so it must not depend on them.
        if block is self.top and not (told or reads & block.writes or "roll('" in text):
            self.scene.text = "\n\n".join(filter(None, (self.scene.text, text)))
        else:
            block.steps.append({"say": text})

    def branch(self, block: _Block, part: If, following: list[Part]) -> None:
        begun = block.words.rpartition("\n")[2].strip()
        goes_on = any(isinstance(e, Words) and e.text.split("\n")[0].strip() for e in following)
        if (begun or goes_on) and (inline := inline_text(part, self.translator)):
            block.words += prose.template([inline[0]])
            block.reads |= inline[1]
            return
        try:
            test, known = truth(self.translator.code(part.test)), True
        except Unsupported as error:
            why = f"this condition counts as false, but its links are all offered: {error}"
            test, known, self.translator.doubts[:] = literal(False), False, [why]
        self.note_doubts(part.spot)
        # A choice's `when` is asked after the steps, and at every prompt.
        fleeting = test.rolls or any(self.still_to_set[each] for each in part.test.variables)
        sides = []
        for parts, guard in ((part.then, test), (part.otherwise, negated(test))):
            side = _Block((*block.guards, guard) if known else block.guards, block.in_link)
            if known and (fleeting or block.in_link or _is_long(side.guards)):
                self.remember(side, parts)
            sides.append(self.fill(side, parts))
        then, otherwise = sides
        self.act(
            block, _branching(test, then.steps, otherwise.steps), then.writes | otherwise.writes
        )
        block.has_exit |= otherwise.has_exit and (then.has_exit or not known)

    def remember(self, block: _Block, parts: list[Part]) -> None:
        """Make the links in `parts` depend on a new variable, which running `block` sets."""
        if any(isinstance(each, Link) for each in walk(parts)):
            flag = self.translator.variables.declare(f"{self.scene.id}_offer", False)
            self.flags.append(flag)
            block.steps.append({"set": {flag: True}})
            block.guards = (Translation(flag, bool),)

    def link(self, block: _Block, part: Link) -> None:
        label = self.label(part)
        choice = Choice(part.spot, prose.one_line(label) or "Continue")
        choice.when = joined("and", block.guards) if block.guards else None
        position, noted = len(self.scene.choices), len(self.scene.notes)
        body = self.clicked = _Block(in_link=True)
        self.remember(body, part.body)
        choice.do = self.fill(body, part.body).steps
        once = part.once and not leaves(choice.do)
        if not choice.do:  # it would do nothing, so its words are only words
            if noted == len(self.scene.notes):
                self.note(part.spot, "this link does nothing, so it is kept as text")
            block.words += label
            return
        choice.goto = take_goto(choice.do)
        if once:  # Twine offers it afresh on each visit, and our `once` would not
            flag = self.translator.variables.declare(f"{self.scene.id}_done", False)
            self.flags.append(flag)
            choice.do.insert(0, {"set": {flag: True}})
            choice.when = joined("and", [*block.guards, negated(Translation(flag, bool))])
        self.scene.choices.insert(position, choice)
        block.words += prose.label_in_prose(" ".join(label.split()))
        block.reads |= {v for e in part.label if isinstance(e, Print) for v in e.term.variables}
        block.has_exit |= body.has_exit

    def label(self, link: Link) -> str:
        words = ""
        for part in link.label:
            try:
                if isinstance(part, Words):
                    words += prose.escaped(part.text)
                elif isinstance(part, Print) and "roll('" not in (shown := self.printed(part)):
                    words += shown
                else:
                    raise Unsupported("a choice shows only words and variables")
            except Unsupported as error:
                self.note(link.spot, f"part of this link's label is left out: {error}")
        self.note_doubts(link.spot)
        return words


def _is_long(guards: tuple[Translation, ...]) -> bool:
    return len(joined("and", guards).text) > LONGEST


def _branching(test: Translation, then: list[Step], otherwise: list[Step]) -> list[Step]:
    if not then:
        test, then, otherwise = negated(test), otherwise, []
    if otherwise:
        return [{"if": test.text, "then": then, "else": otherwise}]
    if len(then) == 1 and not then[0].keys() & {"when", "if"}:
        return [{"when": test.text, **then[0]}]
    return [{"if": test.text, "then": then}] if then else []
