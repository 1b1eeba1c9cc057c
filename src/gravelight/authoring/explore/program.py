"""A whole adventure as operations, for one choice of the facts to track."""

from collections import defaultdict
from collections.abc import Iterator

from gravelight.authoring.explore import answers, locks, people, triggers
from gravelight.authoring.explore.domains import Domains
from gravelight.authoring.explore.marks import (
    OF_THE_CLOCK,
    SUPPOSED,
    Decision,
    Fact,
    NeedsHarm,
    Slip,
)
from gravelight.authoring.explore.ops import (
    SLIPPING,
    WAITING,
    Arm,
    Assign,
    Call,
    Enter,
    Op,
    Stop,
    Wait,
)
from gravelight.authoring.explore.overview import Overview, is_timed
from gravelight.authoring.explore.space import close_together
from gravelight.authoring.explore.steps import Compiler, collapse
from gravelight.authoring.explore.terms import TRUE, Known, both, facts_in, is_clear, is_set
from gravelight.authoring.explore.timeline import Timeline
from gravelight.authoring.originals import original_node
from gravelight.story.adventure import owner_id
from gravelight.story.reachability import reverse
from gravelight.story.validation.schema import Choice

_SMALL_GROUP = 6  # facts of one owner; more say little of which belong together


def _label(choice: Choice) -> str:
    """Return a choice's text with … for the parts that vary, or as written if it all does."""
    text = " ".join(choice.text.source.split())
    fixed = choice.text.fixed_words() if choice.text.varies else text
    return fixed if fixed.strip("… ") else choice.id or text


class Program:
    """Without `follows_clock`, a story with triggers that go by the clock is only sketched."""

    def __init__(self, overview: Overview, tracked: frozenset[Fact], follows_clock: bool) -> None:
        self.overview = overview
        self.adventure = overview.adventure
        header = self.adventure.header
        ways = {"fall": header.lost, "retreat": header.refuge}
        tracked |= {Fact("harmed", way) for way in overview.ways_to_lose if ways[way]}
        while True:  # what is built may show that more has to be followed
            tracked = frozenset(f for f in tracked if follows_clock or not f.is_of_time)
            self._build(compiler := Compiler(overview, tracked, follows_clock=follows_clock))
            of_triggers = self._of_timed_triggers(compiler)
            needed = tracked | compiler.sources() | of_triggers
            if all(fact.is_of_time and not follows_clock for fact in needed - tracked):
                break
            tracked = needed
        self.is_a_sketch = bool(of_triggers) and not follows_clock
        self.tracked, self.spans = compiler.tracked, compiler.spans
        self.routines, self.conditions = compiler.routines, compiler.conditions
        self.supposes = any(fact.kind in SUPPOSED for fact in self.tracked)
        self._facts = self._in_order(compiler)
        self.index = {fact: index for index, fact in enumerate(self._facts)}
        self.first = {fact: overview.first_value(fact) for fact in self._facts}
        self.live = self._liveness(compiler)
        conditions = (term for terms in compiler.conditions.values() for term in terms)
        writes = [write for _, write in compiler.writes]
        for fact in self._facts:  # those that are set with no step
            if fact.kind in ("visits", "harmed", "recalls"):
                writes.append(Assign(fact, Known(1), Stop.END, adding=fact.kind == "visits"))
        domains = Domains(self.first, conditions, writes)
        self.domains = {fact: domains.of(fact, self._most(fact)) for fact in self._facts}
        self.timeline = (
            Timeline(self.adventure, needed, self.spans, domains) if follows_clock else None
        )
        self.stops = set(self._stops(compiler, self.timeline)) if self.timeline else set()

    def facts_of(self, mask: int) -> list[Fact]:
        return [fact for index, fact in enumerate(self._facts) if mask >> index & 1]

    def _build(self, compiler: Compiler) -> None:
        self.entries: dict[str, Op] = {}
        self.menus: dict[str, list[Arm]] = {}
        self.at_will: dict[str, list[Arm]] = {}
        self.side_choices: dict[str, list[str]] = defaultdict(list)  # once-only, and of no effect
        self.item_uses = self._item_uses(compiler)
        self.between_scenes: dict[str, list[Arm]] = {}
        self.changes_of_health = people.at_a_prompt(compiler)
        self.opening = people.opening(compiler.tracked, Enter(self.adventure.header.start))
        self.before_prompt = triggers.before_a_prompt(compiler)
        answers_at = answers.arms_by_node(compiler)
        for id, node in self.adventure.nodes.items():
            self.entries[id] = compiler.block(owner_id("nodes", id), node.steps, Stop.SETTLE)
            self.menus[id] = self._choices(compiler, id)
            self.between_scenes[id] = [*self._losses(id), *self.changes_of_health]
            self.between_scenes[id] += [self._slip(id)] if compiler.follows_clock else []
            self.at_will[id] = [] if node.ending else answers_at(id)
        if compiler.follows_clock:
            compiler.routines[WAITING] = triggers.while_waiting(compiler)
            compiler.routines[SLIPPING] = triggers.to_the_next_hour(compiler, Stop.RETURN)

    def _choices(self, compiler: Compiler, node: str) -> list[Arm]:
        arms = []
        for key, choice in self.adventure.nodes[node].keyed_choices.items():
            owner = owner_id("nodes", node, key)
            label = f"{original_node(self.adventure, node)} › {_label(choice)}"
            body = compiler.block(owner, choice.steps, Stop.SETTLE)
            unlocked = locks.is_unlocked(compiler, owner, choice.steps)
            guard = both(self.overview.terms.of(choice.when), unlocked)
            if choice.once and body is Stop.SETTLE:
                self.side_choices[node] += [] if choice.when or unlocked != TRUE else [label]
                continue
            if choice.once:
                mark = compiler.once(owner, "choice")
                guard = both(is_clear(mark), guard)
                body = compiler.assign(owner, mark, Known(1), body)
            marks = (label, Decision(owner, _label(choice)))
            arms.append(compiler.arm(owner, marks, body, guard))
        return arms

    def _item_uses(self, compiler: Compiler) -> list[Arm]:
        """Return an arm for each usable item. They are on offer at every node."""
        arms = []
        for id, item in self.adventure.items.items():
            if item.do:
                owner = owner_id("items", id)
                guard = both(is_set(Fact("has", id)), self.overview.terms.of(item.when))
                guard = both(guard, locks.is_unlocked(compiler, owner, item.do))
                body = compiler.call(owner, Stop.SETTLE)
                label = f"use the item '{id}'"
                arms.append(compiler.arm(owner, (label, Decision(owner, label)), body, guard))
        return arms

    def _losses(self, node: str) -> list[Arm]:
        header, arms = self.adventure.header, []
        if "fall" in self.overview.ways_to_lose and header.lost:
            arms.append(collapse())
        may_retreat = "retreat" in self.overview.ways_to_lose and self.adventure.nodes[node].retreat
        if may_retreat and header.refuge and header.refuge != node:
            label = f"{original_node(self.adventure, node)} › the party retreats to its refuge"
            arms.append(Arm((NeedsHarm("retreat"), label), Enter(header.refuge)))
        return arms

    def _slip(self, node: str) -> Arm:
        """Return the arm on which the party rests, fights or acts at will for any time."""
        label = f"{original_node(self.adventure, node)} › the party lets time go by"
        slip = Slip(label, is_offered=bool(self.adventure.nodes[node].safe))
        return Arm((slip,), Wait(None, Call(SLIPPING, Stop.SETTLE)))

    def _of_timed_triggers(self, compiler: Compiler) -> set[Fact]:
        """Return what it takes to tell when the triggers that go by the clock fire."""
        facts: set[Fact] = set()
        for id in triggers.that_matter(compiler):
            trigger, owner = self.adventure.triggers[id], owner_id("triggers", id)
            if is_timed(trigger):
                facts |= {Fact("hour", id), Fact("due", owner)}
            else:
                read = facts_in(self.overview.terms.of(trigger.when))
                facts |= {fact for fact in read if fact.kind == "clock"}
        return facts

    def _stops(self, compiler: Compiler, timeline: Timeline) -> Iterator[int]:
        """Yield the ticks at which some trigger needs trying."""
        for fact in self._of_timed_triggers(compiler):
            if fact.kind == "hour":
                yield from timeline.hours_of(fact.id)
            elif fact.kind == "clock":
                yield from (start for _, start, _ in timeline.stretches(fact.id))

    def _most(self, fact: Fact) -> int | None:
        declared = self.adventure.declarations.get(fact.id) if fact.kind == "var" else None
        return declared.max if declared else None

    def _in_order(self, compiler: Compiler) -> list[Fact]:
        """List the facts that need bits, with those that one owner uses close together."""
        held = {fact for fact in self.tracked if fact.kind not in OF_THE_CLOCK}
        groups: dict[str, set[Fact]] = {owner: set() for owner in self.adventure.owners}
        for owner, write in compiler.writes:
            groups[owner] |= {write.fact} | facts_in(write.term) & held
        for owner, terms in compiler.conditions.items():
            if groups[owner]:  # only a write ties facts together
                groups[owner].update(*(facts_in(term) & held for term in terms))
        by_size = sorted(groups.values(), key=lambda group: len(group) > _SMALL_GROUP)
        as_written = [fact for group in by_size for fact in sorted(group)]
        return close_together(list(dict.fromkeys([*as_written, *sorted(held)])), groups.values())

    def _liveness(self, compiler: Compiler) -> dict[str, int]:
        """Map each node to a bit for every tracked fact that can still be read from there."""
        reads = [(owner, term) for owner, terms in compiler.conditions.items() for term in terms]
        reads += [(owner, write.term) for owner, write in compiler.writes]
        live: dict[str, int] = defaultdict(int)
        for owner, term in reads:
            section, id = self.adventure.owners[owner].path[:2]
            for fact in facts_in(term) & self.index.keys():
                live[owner_id(str(section), str(id))] |= 1 << self.index[fact]
        sources = reverse(self.overview.links)
        changed = list(live)
        while changed:
            target = changed.pop()
            for source in sources[target]:
                if live[target] & ~live[source]:
                    live[source] |= live[target]
                    changed.append(source)
        always = sum(1 << n for fact, n in self.index.items() if fact.kind == "harmed")
        for arm in self.changes_of_health:
            always |= sum(1 << self.index[fact] for fact in facts_in(arm.guard) & self.index.keys())
        for owner in self.overview.from_anywhere():
            always |= live[owner]
        return {id: always | live[owner_id("nodes", id)] for id in self.adventure.nodes}
