"""A report as headed tables, for the terminal and the page to draw alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from gravelight.authoring.playtest.report import Figures, Rate, Report
from gravelight.core.grammar import counted


@dataclass(frozen=True)
class Bar:
    share: float


Cell = str | Bar


@dataclass(frozen=True)
class Table:
    title: str
    heads: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


def summary(report: Report) -> str:
    overall = report.overall
    return (
        f"{counted(overall.runs, 'game')} by the {report.policy} bot, seed {report.seed}: "
        f"{overall.victories.rate:.1%} won, {overall.answers / overall.runs:.0f} answers a game, "
        f"{overall.stuck:,} stuck or never ended."
    )


def party_name(figures: Figures) -> str:
    return ", ".join(figures.party)


def _rate(rate: Rate) -> tuple[Cell, ...]:
    return Bar(rate.rate), f"{rate.rate:.1%}", f"{rate.low:.1%} to {rate.high:.1%}"


def by_party(report: Report) -> Table:
    def row(each: Figures) -> tuple[Cell, ...]:
        deaths = sum(harm.deaths for harm in each.harm) / each.runs
        party = party_name(each) + ("" if each.victories.count else " (never won)")
        return *_rate(each.victories), f"{deaths:.2f}", f"{each.stuck:,}", party

    heads = ("Won", "", "95% interval", "Deaths", "Stuck", "Party")
    return Table("By party (deaths a game)", heads, [row(each) for each in report.parties])


def tables(figures: Figures) -> Iterator[Table]:
    return (table for table in _tables(figures) if table.rows)


def _tables(figures: Figures) -> Iterator[Table]:
    runs, gauges = figures.runs, list(figures.harm[0].lost) if figures.harm else []
    yield Table(
        "Endings",
        ("Node", "Kind", "Games", "", "", "95% interval"),
        [
            (
                e.node,
                e.kind if e.written else "all fell here",
                f"{e.share.count:,}",
                *_rate(e.share),
            )
            for e in figures.ending_rates
        ],
    )
    worst = max((harm.deaths for harm in figures.harm), default=0) or 1
    yield Table(
        "Harm, the deadliest first (deaths and falls in all; points lost a game)",
        ("Node", "Deaths", "", "Falls", *(gauge.capitalize() for gauge in gauges)),
        [
            (
                h.node,
                f"{h.deaths:,}",
                Bar(h.deaths / worst),
                f"{h.falls:,}",
                *(f"{n / runs:.1f}" for n in h.lost.values()),
            )
            for h in figures.harm
        ],
    )
    yield Table(
        "Fights",
        ("Where", "Fought", "Rounds", "Won", "", "95% interval"),
        [(f.where, f"{f.fought:,}", f"{f.mean_rounds:.1f}", *_rate(f.won)) for f in figures.fights],
    )
    yield Table("Nodes never visited", (), [(node,) for node in figures.unvisited])
    yield Table(
        "Choices never taken",
        (),
        [(c.node, c.choice, "" if c.ever_open else "never open") for c in figures.untaken_choices],
    )
    yield Table(
        "Outcomes never reached",
        (),
        [(each.where, f"{each.step}: {each.outcome}") for each in figures.unreached_outcomes],
    )
