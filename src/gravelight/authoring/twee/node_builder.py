"""Turns one passage into a node.

Twine runs a page top to bottom, with its links among the words, whereas a node has text, then
steps, then choices.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from gravelight.authoring.twee import prose, wording
from gravelight.authoring.twee.assignments import assignment_step, question_steps
from gravelight.authoring.twee.expressions import (
    LONGEST,
    Translation,
    Translator,
    joined,
    literal,
    negated,
    truth,
)
from gravelight.authoring.twee.jumps import HAS_NOT_JUMPED
from gravelight.authoring.twee.node_ids import NodeIds
from gravelight.authoring.twee.parts import (
    Ask,
    Assign,
    If,
    Jump,
    Leftover,
    Link,
    Part,
    Print,
    Widget,
    Words,
    runs_any,
    terms_in,
    walk,
)
from gravelight.authoring.twee.passages import Note, Spot
from gravelight.authoring.twee.scenes import (
    BACK,
    LOCKED,
    UNDONE,
    Choice,
    Scene,
    Step,
    every_step,
    leaves,
    take_goto,
)
from gravelight.authoring.twee.terms import Unsupported, constant

_LOOK_AHEAD = 6  # parts, to see whether a line goes on


@dataclass
class _Block:
    """A passage, or one branch or link in it. Words wait, so that a step splits no paragraph."""

    guards: tuple[Translation, ...] = ()  # what must hold for its links to be offered
    in_link: bool = False
    steps: list[Step] = field(default_factory=list)
    words: str = ""
    reads: set[str] = field(default_factory=set)  # the variables in the waiting words
    writes: set[str] = field(default_factory=set)
    questions: list[Step] = field(default_factory=list)  # asked once its words are shown
    has_exit: bool = False  # there is sure to be a way on from it


class NodeBuilder:
    def __init__(self, scene: Scene, nodes: NodeIds, translator: Translator) -> None:
        self.scene = scene
        self.nodes = nodes
        self.translator = translator
        self.top = _Block()
        self.clicked: _Block | None = None  # the body of the latest link
        self.flags: list[str] = []
        self.questions: list[Step] = []  # those of the boxes that are always on the page
        self.still_to_set: Counter[str] = Counter()

    def build(self, parts: list[Part]) -> bool:
        """Fill the scene, and return whether it is sure to have a way on."""
        settings = (each for each in walk(parts, clicked=False) if isinstance(each, Assign))
        self.still_to_set.update(each.name for each in settings)
        steps = self.fill(self.top, parts).steps
        self.scene.goto = take_goto(steps)
        if self.questions and any(not e.goto and not leaves(e.do) for e in self.scene.choices):
            self.scene.choices.append(Choice(self.scene.spot, "Answer again", do=self.questions))
        self.scene.do = [*({"set": {flag: False}} for flag in self.flags), *steps]
        return self.top.has_exit

    def note(self, spot: Spot, message: str) -> None:
        self.scene.notes.append(Note(spot, message))

    def fill(self, block: _Block, parts: list[Part]) -> _Block:
        self.extend(block, parts)
        self.flush(block)
        block.steps += block.questions
        self.questions += block.questions if block is self.top else []
        return block

    def extend(self, block: _Block, parts: list[Part]) -> None:
        for index, part in enumerate(parts):
            if isinstance(part, Words):
                block.words += prose.escaped(part.text)
                continue
            try:
                self.add(block, part, parts[index + 1 : index + _LOOK_AHEAD])
            except Unsupported as error:
                self.translator.doubts[:] = [f"this is left out: {error}"]
            self.note_doubts(part.spot)

    def note_doubts(self, spot: Spot) -> None:
        while self.translator.doubts:
            self.note(spot, self.translator.doubts.pop())

    def add(self, block: _Block, part: Part, following: list[Part]) -> None:
        match part:
            case Print(spot, term):
                block.words += self.printed(part)
                block.reads |= term.variables
            case Ask():
                self.ask(block, part)
            case Widget():
                self.widget(block, part, following)
            case Assign(spot, name, term):
                self.still_to_set[name] -= not block.in_link
                self.act(block, [assignment_step(name, term, self.translator)], {name})
            case If(_, test, then) if test == HAS_NOT_JUMPED:  # so its links need no condition
                side = self.fill(_Block(block.guards, block.in_link), then)
                self.act(block, _branching(self.translator.code(test), side.steps, []), set())
                block.has_exit |= side.has_exit
            case If(_, test, then, []) if test == constant(True):
                self.extend(block, then)
            case If():
                self.branch(block, part, following)
            case Link():
                self.link(block, part)
            case Jump(spot, target):
                node, doubt = self.nodes.find(target, spot)
                if node in (BACK, UNDONE) and (block is not self.clicked or following):
                    raise Unsupported("only a plain link can lead back")
                self.translator.doubts += filter(None, [doubt])
                is_locked = part.locked and node not in (BACK, UNDONE)  # or else its link is
                self.act(
                    block, [{"when": LOCKED, "goto": node} if is_locked else {"goto": node}], set()
                )
                block.has_exit |= not is_locked
            case Leftover(spot, ""):
                self.scene.remarks.append(spot.source)
            case Leftover(spot, why):
                self.note(spot, why)

    def printed(self, part: Print) -> str:
        source = part.spot.source
        is_unset = part.term.op == "unread" or (
            part.term.op == "variable" and part.term.value not in self.translator.variables.assigned
        )
        if source[0] in "$_{" and is_unset:
            if source[0] != "_":  # an underscore is more likely to be just that
                self.note(part.spot, f"{source} has no value here, so it is shown as written")
            return prose.escaped(source)
        return wording.printed(part.term, self.translator)

    def ask(self, block: _Block, part: Ask) -> None:
        """Ask at once for a dialog. For a box, ask after the page, with the words before it."""
        before, _, line = block.words.rpartition("\n")
        is_label = not part.question and prose.is_plain(line)
        question = prose.one_line(line if is_label else prose.escaped(part.question))
        steps = question_steps(part.name, question or "Your answer?", part.term, self.translator)
        if is_label:
            block.words = before + "\n"
        if part.question:
            self.flush(block)
            self.act(block, steps, {part.name})
        else:
            block.questions += steps

    def widget(self, block: _Block, part: Widget, following: list[Part]) -> None:
        """Call a routine for a widget that can be one, and write any other out in place."""
        is_in_a_line = _is_within_a_line(block, following)
        step = self.nodes.routines.call(part, self.routine_steps, may_speak=not is_in_a_line)
        if step is None:
            self.extend(block, part.then)
            return
        names = [each.name for each in walk(part.then) if isinstance(each, Assign)]
        self.still_to_set.subtract(names if not block.in_link else [])
        if not is_in_a_line:
            self.flush(block)
        self.act(block, [step], set(names))

    def routine_steps(self, parts: list[Part]) -> list[Step] | None:
        """Translate a widget's body, unless something in it would need a note."""
        builder = NodeBuilder(Scene("", self.scene.spot), self.nodes, self.translator)
        steps = builder.fill(_Block(), parts).steps
        return None if builder.scene.notes else steps

    def act(self, block: _Block, steps: list[Step], writes: set[str]) -> None:
        if writes & block.reads or _tells(steps, "say", "goto", "ask"):
            self.flush(block)
        block.steps += steps
        block.writes |= writes

    def flush(self, block: _Block) -> None:
        words, reads = block.words, block.reads
        block.words, block.reads = "", set()
        told = _tells(block.steps, "say", "goto", "ask", "call")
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
        if _is_within_a_line(block, following):
            with suppress(Unsupported):
                block.words += wording.conditional(part, self.translator)
                block.reads |= {name for term in terms_in([part]) for name in term.variables}
                return
        try:
            test = truth(self.translator.code(part.test))
        except Unsupported as error:
            self.skip(block, part, str(error))
            return
        self.note_doubts(part.spot)
        if test.value is False and part.test.op != "value" and not runs_any(part.then, Assign):
            self.extend(block, part.otherwise)  # as where a header asks which passage it is in
            return
        # A choice's `when` is asked after the steps, and at every prompt.
        fleeting = test.rolls or any(self.still_to_set[each] for each in part.test.variables)
        sides = []
        for parts, guard in ((part.then, test), (part.otherwise, negated(test))):
            side = _Block((*block.guards, guard), block.in_link)
            if fleeting or block.in_link or _is_long(side.guards):
                self.remember(side, parts)
            sides.append(self.fill(side, parts))
        then, otherwise = sides
        self.act(
            block, _branching(test, then.steps, otherwise.steps), then.writes | otherwise.writes
        )
        block.has_exit |= otherwise.has_exit and then.has_exit

    def skip(self, block: _Block, part: If, cause: str) -> None:
        """Keep both sides of a condition that cannot be read, so that neither ever runs."""
        result = (
            "its links are locked" if runs_any([part], Link, Jump) else "what it holds never runs"
        )
        self.translator.doubts.clear()
        self.note(part.spot, f"this condition cannot be read, so {result}: {cause}")
        for parts in (part.then, part.otherwise):
            if steps := self.fill(_Block(block.guards, block.in_link), parts).steps:
                self.act(block, [{"if": LOCKED, "then": steps}], set())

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
        choice.once = part.once and not leaves(choice.do)
        if not choice.do:  # it would do nothing, so its words are only words
            if noted == len(self.scene.notes):
                self.note(part.spot, "this link does nothing, so it is kept as text")
            block.words += label
            return
        choice.goto = take_goto(choice.do)
        if choice.once:  # Twine offers it afresh on each visit, and our `once` would not
            flag = self.translator.variables.declare(f"{self.scene.id}_done", False)
            self.flags.append(flag)
            choice.do.insert(0, {"set": {flag: True}})
            choice.when = joined("and", [*block.guards, negated(Translation(flag, bool))])
        if part.locked:  # the rest of its condition is kept for when the author unlocks it
            choice.when = joined("and", [literal(False), *filter(None, [choice.when])])
            choice.locked = True
        self.scene.choices.insert(position, choice)
        block.words += prose.label_in_prose(" ".join(label.split()))
        block.reads |= {name for term in terms_in(part.label) for name in term.variables}
        block.has_exit |= body.has_exit and not part.locked

    def label(self, link: Link) -> str:
        words = ""
        for part in link.label:
            try:
                if isinstance(part, Words):
                    words += prose.escaped(part.text)
                elif isinstance(part, Print) and "roll('" not in (shown := self.printed(part)):
                    words += shown
                elif isinstance(part, Leftover):
                    self.add(self.top, part, [])
                else:
                    raise Unsupported("a choice shows only words and variables")
            except Unsupported as error:
                self.note(link.spot, f"part of this link's label is left out: {error}")
        self.note_doubts(link.spot)
        return words


def _tells(steps: list[Step], *keywords: str) -> bool:
    return any(step.keys() & keywords for step in every_step(steps))


def _is_within_a_line(block: _Block, following: list[Part]) -> bool:
    if block.words.rpartition("\n")[2].strip():
        return True
    for part in following:
        line, ends, _ = part.text.partition("\n") if isinstance(part, Words) else ("", "", "")
        if line.strip() or ends or isinstance(part, Print):
            return bool(line.strip()) or not ends
    return False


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
