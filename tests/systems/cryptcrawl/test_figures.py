"""The cards, gear and monsters have the figures that the manual prints."""

import re
from pathlib import Path

from gravelight.systems.cryptcrawl.catalog import BASES, STOCK
from gravelight.systems.cryptcrawl.creatures import monsters
from gravelight.systems.cryptcrawl.rules.gear import GOLD, armour_of

DOCS = Path(__file__).parents[3] / "docs"


def printed(page, heading, columns):
    """By id, the figures in the table whose first column has that heading."""
    table = (DOCS / page).read_text("utf-8").split(f"\n| {heading} |")[1].split("\n\n")[0]
    rows = (line.split("|")[1:] for line in table.splitlines()[2:])
    return {id.strip(" `"): [int(e.strip() or 0) for e in rest[:columns]] for id, *rest in rows}


def test_base_cards():
    gives = {id: each.gives for id, each in BASES.items()}
    assert printed("players/cryptcrawl.md", "Base card", 3) == {
        id: [each.toughness, each.move, each.initiative] for id, each in gives.items()
    }


def test_weapons():
    assert printed("players/cryptcrawl.md", "Weapon", 3) == {
        id: [each.attack, each.parry, each.price / GOLD]
        for id, each in STOCK.gear.items()
        if each.is_weapon
    }


def test_armour():
    page = (DOCS / "players/cryptcrawl.md").read_text("utf-8")
    (row,) = re.findall(r"\| `leather`, `mail`, `plate` (.+)", page)
    suits = [STOCK.gear[id] for id in ("leather", "mail", "plate")]
    figures = [each.armour for each in suits] + [each.price / GOLD for each in suits]
    assert [int(each) for each in re.findall(r"\d+", row)] == figures


def test_monsters():
    def figures(it):
        total, attack = it.total, it.pack[0].gear.attack
        return [total.toughness, total.actions, total.move, attack, armour_of(it.pack), it.rp]

    assert printed("authors/cryptcrawl.md", "Id", 6) == {
        id: figures(each) for id, each in monsters(STOCK).items()
    }
