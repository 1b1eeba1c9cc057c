"""A whole adventure as operations, for one choice of the facts to track."""

from collections import defaultdict

from gravelight.authoring.explore import answers, locks, people, triggers
from gravelight.authoring.explore.counters import windows
from gravelight.authoring.explore.marks import Fact, NeedsHarm
from gravelight.authoring.explore.ops import Arm, Assign, Enter, Op, Stop
from gravelight.authoring.explore.overview import Overview, is_timed
from gravelight.authoring.explore.steps import WAITING, Compiler, collapse
from gravelight.authoring.explore.terms import (
    TRUE,
    Known,
    Unknown,
    both,
    facts_in,
    is_clear,
    is_set,
    parts,
)
from gravelight.authoring.originals import original_node
from gravelight.story.adventure import owner_id
from gravelight.story.reachability import reverse
from gravelight.story.validation.schema import Choice


def _label(choice: Choice) -> str:
    """Return a choice's text with … for the parts that vary, or as written if it all does."""
    text = " ".join(choice.text.source.split())
    fixed = choice.text.fixed_words() if choice.text.varies else text
    return fixed if fixed.strip("… ") else choice.id or text


class Program:
    def __init__(self, overview: Overview, tracked: frozenset[Fact]) -> None:
        self.overview = overview
        self.adventure = overview.adventure
        compiler = Compiler(overview, tracked, follows_clock=False)
        while True:  # what is built may show that more has to be followed
            self._build(compiler)
            needed, clock = compiler.tracked | compiler.sources(), self._needs_clock(compiler)
            if needed == compiler.tracked and clock <= compiler.follows_clock:
                break
            compiler = Compiler(overview, needed, follows_clock=clock or compiler.follows_clock)
        self.tracked = compiler.tracked
        self.routines = {**compiler.routines, WAITING: triggers.while_waiting(compiler)}
        self.timed = [
            id for id in triggers.that_matter(compiler) if is_timed(self.adventure.triggers[id])
        ]
        first = {fact: overview.first_value(fact) for fact in sorted(self.tracked)}
        self.index = {fact: index for index, fact in enumerate(first)}
        visits = [Assign(s, Known(1), Stop.END, adding=True) for s in first if s.kind == "visits"]
        conditions = (term for terms in compiler.conditions.values() for term in terms)
        self.windows = windows(first, conditions, [*(op for _, op in compiler.writes), *visits])
        self.first = first
        self.live = self._liveness(compiler)

    def _build(self, compiler: Compiler) -> None:
        self.entries: dict[str, Op] = {}
        self.menus: dict[str, list[Arm]] = {}
        self.at_will: dict[str, list[Arm]] = {}
        self.side_choices: dict[str, list[str]] = defaultdict(list)  # once-only, and of no effect
        self.item_uses = self._item_uses(compiler)
        self.changes_of_health = people.at_a_prompt(compiler)
        self.opening = people.opening(compiler.tracked, Enter(self.adventure.header.start))
        self.before_prompt = triggers.before_a_prompt(compiler)
        for id, node in self.adventure.nodes.items():
            self.entries[id] = compiler.block(owner_id("nodes", id), node.steps, Stop.SETTLE)
            self.menus[id] = [*self._choices(compiler, id), *self._losses(id)]
            self.at_will[id] = [] if node.ending else answers.arms_at(compiler, id)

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
            arms.append(compiler.arm(owner, (label,), body, guard))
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
                arms.append(compiler.arm(owner, (f"use the item '{id}'",), body, guard))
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

    def _needs_clock(self, compiler: Compiler) -> bool:
        if any(is_timed(self.adventure.triggers[id]) for id in triggers.that_matter(compiler)):
            return True
        terms = {term for terms in compiler.conditions.values() for term in terms}
        terms |= {write.term for _, write in compiler.writes}
        unknowns = (part for term in terms for part in parts(term) if isinstance(part, Unknown))
        return any(each.subject.startswith("clock.") for each in unknowns)

    def _liveness(self, compiler: Compiler) -> dict[str, int]:
        """Map each node to a bit for every tracked fact that can still be read from there."""
        reads = [(owner, term) for owner, terms in compiler.conditions.items() for term in terms]
        reads += [(owner, write.term) for owner, write in compiler.writes]
        live: dict[str, int] = defaultdict(int)
        for owner, term in reads:
            section, id = self.adventure.owners[owner].path[:2]
            for fact in facts_in(term) & self.tracked:
                live[owner_id(str(section), str(id))] |= 1 << self.index[fact]
        sources = reverse(self.overview.links)
        changed = list(live)
        while changed:
            target = changed.pop()
            for source in sources[target]:
                if live[target] & ~live[source]:
                    live[source] |= live[target]
                    changed.append(source)
        always = 0
        for arm in self.changes_of_health:
            always |= sum(1 << self.index[fact] for fact in facts_in(arm.guard) & self.tracked)
        for owner in self.overview.from_anywhere():
            always |= live[owner]
        return {id: always | live[owner_id("nodes", id)] for id in self.adventure.nodes}
