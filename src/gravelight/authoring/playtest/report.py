"""A playtest's figures. `--json` prints these fields by name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from pathlib import Path

from gravelight.authoring.originals import written_nodes
from gravelight.authoring.playtest import coverage
from gravelight.authoring.playtest.coverage import UnreachedOutcome, UntakenChoice
from gravelight.authoring.playtest.findings import FAULTS, Finding
from gravelight.authoring.playtest.tally import DEATHS, FALLS, Tally
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure

_Z = 1.959964  # for 95%
MOST_WARNINGS = 10  # with a flow each; all of them are among the choices and fights


@dataclass(frozen=True)
class Rate:
    count: int
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, tries: int) -> "Rate":
        """Work out a rate with Wilson's interval, which is sound at 0 and at 100% too."""
        rate, pull = count / tries, _Z**2 / tries
        middle, reach = rate + pull / 2, _Z * sqrt((rate * (1 - rate) + pull / 4) / tries)
        low, high = (middle - reach) / (1 + pull), (middle + reach) / (1 + pull)
        return cls(count, round(rate, 4), round(max(0, low), 4), round(min(1, high), 4))


@dataclass(frozen=True)
class EndingRate:
    node: str
    kind: str
    written: bool  # false where the party fell, and the adventure had no `lost` node for that
    share: Rate


@dataclass(frozen=True)
class NodeHarm:
    node: str
    deaths: int
    falls: int  # dead or senseless
    lost: dict[str, int]  # by gauge


@dataclass(frozen=True)
class FightRecord:
    where: str
    fought: int
    won: Rate
    mean_rounds: float
    outcomes: dict[str, int]


@dataclass(frozen=True)
class Figures:
    party: list[str]  # empty for all parties together
    runs: int
    answers: int
    stuck: int  # those that never ended too
    never_ended: int
    victories: Rate
    endings: dict[str, int]
    ending_rates: list[EndingRate]
    harm: list[NodeHarm]
    fights: list[FightRecord]
    unvisited: list[str]
    untaken_choices: list[UntakenChoice]
    unreached_outcomes: list[UnreachedOutcome]


@dataclass(frozen=True)
class ReportedFinding:
    """A finding, with its message and flow worked out."""

    kind: str
    games: int
    message: str
    flow: str


@dataclass(frozen=True)
class Report:
    title: str
    policy: str
    seed: int
    overall: Figures
    parties: list[Figures]
    findings: list[ReportedFinding]
    more_warnings: int


def shown(found: Sequence[Finding]) -> list[ReportedFinding]:
    faults = [each for each in found if each.kind in FAULTS]
    warnings = [each for each in found if each.kind not in FAULTS][:MOST_WARNINGS]
    return [
        ReportedFinding(f.kind, f.games, f.message(), f.flow().text(Path()))
        for f in faults + warnings
    ]


def figures(adventure: Adventure, tally: Tally, party: Sequence[Member]) -> Figures:
    counts = tally.endings.copy()
    kinds = {id: adventure.nodes[id].ending for id in written_nodes(adventure)}
    counts.update({(id, kind): 0 for id, kind in kinds.items() if kind})
    endings = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
    by_node: Counter[str] = Counter()
    for (node, _), games in endings:
        by_node[node] += games
    victories = sum(games for (_, kind), games in endings if kind == "victory")
    return Figures(
        party=[member.id for member in party],
        runs=tally.runs,
        answers=tally.answers,
        stuck=tally.errors.total() + tally.endless.total(),
        never_ended=tally.endless.total(),
        victories=Rate.of(victories, tally.runs),
        endings=dict(+by_node),
        ending_rates=[
            EndingRate(id, kind, bool(adventure.nodes[id].ending), Rate.of(n, tally.runs))
            for (id, kind), n in endings
        ],
        harm=_harm(adventure, tally, party),
        fights=_fights(adventure, tally),
        unvisited=coverage.unvisited(adventure, tally),
        untaken_choices=list(coverage.untaken_choices(adventure, tally)),
        unreached_outcomes=list(coverage.unreached_outcomes(adventure, tally)),
    )


def _harm(adventure: Adventure, tally: Tally, party: Sequence[Member]) -> list[NodeHarm]:
    """List the harm that was done, the deadliest first."""
    gauges = [gauge.id for gauge in find_system(adventure.header.system).gauges(party[0])]
    harm = tally.harm
    rows = (
        NodeHarm(node, harm[node, DEATHS], harm[node, FALLS], {id: harm[node, id] for id in gauges})
        for node in {node for node, _ in tally.harm}
    )
    return sorted(rows, key=lambda h: ([-n for n in (h.deaths, h.falls, *h.lost.values())], h.node))


def _fights(adventure: Adventure, tally: Tally) -> list[FightRecord]:
    records = []
    for fight in sorted(tally.rounds):
        outcomes = {name: n for (each, name), n in sorted(tally.fights.items()) if each == fight}
        fought = sum(outcomes.values())
        won, rounds = Rate.of(tally.fights_won[fight], fought), tally.rounds[fight] / fought
        where = adventure.describe(fight[0])
        records.append(FightRecord(where, fought, won, round(rounds, 2), outcomes))
    return records
