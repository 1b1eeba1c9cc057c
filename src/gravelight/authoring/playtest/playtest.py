"""A playtest from start to report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gravelight.authoring.playtest.findings import Finding, findings
from gravelight.authoring.playtest.report import Report, figures, shown
from gravelight.authoring.playtest.runner import Plan, play_all
from gravelight.authoring.playtest.tally import Tally
from gravelight.engine.party import gather, on_offer
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure


def parties_for(
    adventure: Adventure, named: Sequence[Sequence[str | Member]], each: bool
) -> list[list[Member]]:
    """List the parties to try. With `each`, every ready-made character leads a smallest one."""
    parties = [gather(adventure, names) for names in named] or [gather(adventure, None)]
    ids = list(on_offer(adventure)) if each else []
    for index in range(len(ids)):
        parties.append(gather(adventure, (ids[index:] + ids[:index])[: adventure.party_size[0]]))
    return list({tuple(member.id for member in party): party for party in parties}.values())


@dataclass(frozen=True)
class Playtest:
    adventure: Adventure
    plan: Plan
    by_party: list[Tally]
    tally: Tally
    findings: list[Finding]

    @classmethod
    def run(
        cls, adventure: Adventure, plan: Plan, jobs: int, progress: Callable[[int], None]
    ) -> "Playtest":
        for number in range(0, plan.runs * len(plan.parties), plan.runs):
            plan.new_game(adventure, number)  # a start that does not suit a party is refused here
        by_party = play_all(adventure, plan, jobs, progress)
        tally = by_party[0] if len(by_party) == 1 else Tally()
        for each in by_party if len(by_party) > 1 else ():
            tally.add(each)
        return cls(adventure, plan, by_party, tally, list(findings(adventure, plan, tally)))

    def report(self) -> Report:
        adventure, plan, worked_out = self.adventure, self.plan, shown(self.findings)
        pairs = zip(self.by_party, plan.parties, strict=True)
        parties = [figures(adventure, tally, party) for tally, party in pairs]
        overall = parties[0]
        if len(parties) > 1:
            overall = replace(figures(adventure, self.tally, plan.parties[0]), party=[])
        left_out = len(self.findings) - len(worked_out)
        title = adventure.header.title
        return Report(title, plan.policy, plan.seed, overall, parties, worked_out, left_out)
