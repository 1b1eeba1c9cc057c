"""Writes the pages that list what is in CHILL's data files."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gravelight.core.grammar import counted
from gravelight.systems.chill import bestiary, lore
from gravelight.systems.chill.catalog import BESTIARY, DATA, EVIL_WAY
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS
from gravelight.systems.chill.rules.conditions import AILMENTS, KINDS
from gravelight.systems.chill.rules.disciplines import Discipline

_MADE = "<!-- Made from the data files by `make docs`. -->"
_FOLDER = Path(__file__).parent / "authors/chill"


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    for row in (heads, ["---"] * len(heads), *rows):
        yield "| " + " | ".join(map(str, row)) + " |"
    yield ""


def _figures(id: str) -> list[object]:
    creature = bestiary.creature(None, id)
    traits, scores = creature.traits, creature.abilities
    move = f"{traits.move or 'as a person'}{', flying' * traits.flies}"
    abilities = [scores.score(name) or "" for name in ABBREVIATIONS if name != "luck"]
    figures = [traits.evil_way or "", creature.fear or "", move, creature.insight_value]
    return [f"`{id}`", *abilities, *figures]


def bestiary_page() -> Iterator[str]:
    yield from (_MADE, "# The bestiary", "")
    yield "For authors: it gives every secret away. [Creatures](creatures.md) explains the keys.\n"
    shorts = [short for name, short in ABBREVIATIONS.items() if name != "luck"]
    heads = ["Id", *shorts, "Evil Way", "Fear", "Move", "Insight"]
    yield from _table(heads, map(_figures, BESTIARY))
    for id in BESTIARY:
        yield from (f"## {BESTIARY[id]['name']}", "", BESTIARY[id]["about"], "")
        facts = [fact for fact in lore.lore_lines(None, id) if fact.id != "feels"]
        for topic, title in lore.TOPICS.items():
            if lines := [fact.text for fact in facts if fact.topic == topic]:
                yield f"- **{title}.** " + (", " if topic == "ways" else " ").join(lines)
        yield ""


def _way(each: Discipline) -> list[object]:
    kind = "Subjection" if each.is_subjection else f"Distortion, column {each.column}"
    results = "; ".join(
        f"**{code}** {': '.join(text)}"
        for code, text in each.key.results.items()
        if code in each.results
    )
    stages = f" It has {len(each.stages)} stages." * bool(each.stages and not each.endless)
    return [
        f"{each.name}<br>`{each.id}`",
        kind + ", specialist" * each.specialist + ", unique" * each.unique,
        each.least,
        f"{each.cost} for each {each.per}",
        f"{each.range:,} feet" if isinstance(each.range, int) else each.range,
        f"{each.about}{stages} {results}".strip(),
    ]


def _art(id: str, entry: dict[str, str]) -> list[object]:
    limit = art.LIMITS.get(id)
    often = f"{limit.times} in {counted(limit.days, 'day')}" if limit else ""
    often += " for each subject" * bool(limit and limit.each_subject)
    cost = "2d10" * (id in art.COSTLY)
    return [f"{entry['name']}<br>`{id}`", entry["based_on"], cost, often, entry["about"]]


def _condition(name: str, kinds: Sequence[str]) -> list[object]:
    shown = [KINDS[kind] for kind in kinds if KINDS[kind].label] or [KINDS[kinds[0]]]
    effects = " ".join(f"*{each.label or 'Not shown'}:* {each.effect}" for each in shown)
    return [f"`{name}`", effects, shown[0].cure]


def disciplines_page() -> Iterator[str]:
    yield from (_MADE, "# Disciplines and conditions", "", "## The Evil Way", "")
    yield "[The Evil Way](evil-way.md) says how they are used. Costs are in Willpower.\n"
    heads = ["Discipline", "Type", "Least score", "Cost", "Range", "What it does"]
    yield from _table(heads, map(_way, EVIL_WAY.values()))
    yield from ("## The Art", "", "[The Art](../../players/chill-art.md) says how they are used.\n")
    rows = (_art(*each) for each in DATA["art.toml"].items())
    yield from _table(["Discipline", "Average of", "Cost", "Limit", "What it does"], rows)
    yield from ("## Conditions", "")
    yield "`suffers()` and `cure` take these names. Each runs on the clock, and is on the sheet.\n"
    rows = (_condition(*each) for each in sorted(AILMENTS.items()))
    yield from _table(["Name", "What the sheet says", "Cure"], rows)


def pages() -> dict[Path, str]:
    made = {"bestiary.md": bestiary_page(), "disciplines.md": disciplines_page()}
    return {_FOLDER / name: "\n".join(lines).rstrip() + "\n" for name, lines in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
