"""Warriors and monsters as the panels show them."""

from collections.abc import Iterator, Sequence

from gravelight.core.grammar import counted
from gravelight.core.views import Gauge, Section, Sheet, Status
from gravelight.engine.run import Run
from gravelight.engine.sheets import filled, item_lines, item_names, prose
from gravelight.systems.cryptcrawl import wording
from gravelight.systems.cryptcrawl.catalog import catalog_of
from gravelight.systems.cryptcrawl.creatures import monsters
from gravelight.systems.cryptcrawl.fight.board import conditions, guard
from gravelight.systems.cryptcrawl.rules import circles, gear, harm, lore
from gravelight.systems.cryptcrawl.rules.beings import Monster, Warrior
from gravelight.systems.cryptcrawl.rules.cards import Card
from gravelight.systems.cryptcrawl.rules.gear import Stack, holdings, money
from gravelight.systems.cryptcrawl.world import undivided, world

_HOUSE_RULES = "The figures of all cards, gear and monsters are house rules."


def gauges(warrior: Warrior) -> tuple[Gauge, ...]:
    toughness = max(0, warrior.toughness) if warrior.alive else 0
    charged = sum(not card.drained for card in warrior.hand)
    return (
        Gauge("toughness", "TOU", toughness, warrior.total.toughness),
        Gauge("aces", "ACE", charged, len(warrior.hand)),
    )


def statuses(run: Run) -> Iterator[Status]:
    fight = world(run).fight
    for warrior in world(run).party:
        stance, shown = fight.stances.get(warrior.id) if fight else None, gauges(warrior)
        if fight:
            shown += (
                Gauge("actions", "ACT", stance.actions if stance else 0, warrior.total.actions),
            )
        if stance:
            shots = gear.named(warrior.pack, stance.held.ammunition)
            kit = [stance.held.name + (f" ({shots.count})" if shots else ""), *guard(stance)]
            if stance.subduing:
                kit.append("subduing")
        else:
            items = item_names(run, warrior.id)
            kit = [harm.lives_left(warrior), money(warrior.purse), *items]
        rattled = ["rattled"] if warrior.id in world(run).off_guard else []
        marks = (*conditions(warrior, stance), *rattled)
        is_in_it = bool(stance and not stance.fled) and warrior.state in ("up", "dying")
        is_near_death = is_in_it and warrior.toughness <= harm.low_mark(warrior)
        names = warrior.id, warrior.name, warrior.short_name
        yield Status(*names, shown, marks, tuple(kit), is_near_death)


def _summary(warrior: Warrior) -> str:
    body = " ".join(filter(None, (warrior.appearance, warrior.base.name)))
    return " · ".join(filter(None, (body, warrior.gender, circles.title(warrior.circle))))


def _characteristics(warrior: Warrior) -> Section:
    total = warrior.total
    rows = [
        ("Toughness", f"{warrior.toughness}/{total.toughness}" if warrior.alive else "dead"),
        *((f"  {kind} damage", str(amount)) for kind, amount in warrior.wounds.items()),
        ("Actions", str(total.actions)),
        ("Move", str(total.move)),
        ("Initiative", f"+{total.initiative}"),
        ("Armour", str(gear.armour_of(warrior.pack))),
    ]
    return Section("Characteristics", tuple(rows))


def _progress(warrior: Warrior, run: Run | None) -> Section:
    rows = [("Lives left", str(warrior.lives)), ("Card points", str(warrior.card_points))]
    if warrior.spare_points:
        rows.append(("  unspent", str(warrior.spare_points)))
    if warrior.circle < circles.CIRCLES[-1]:
        rows.append(("  next Circle at", str(circles.points_needed(warrior.circle + 1))))
    rows.append(("Role-playing points", str(warrior.rp)))
    if run and (pool := undivided(run)):
        rows.append(("  party's, undivided", str(pool)))
    return Section("Progress", (*rows, ("Purse", money(warrior.purse))))


def _card_line(card: Card) -> str:
    line = f"{card}{' (drained)' if card.drained else ''}: {wording.card_effect(card)}"
    return f"{line}; {wording.card_timing(card)}. {card.ace.text}".rstrip()


def _gear_line(stack: Stack) -> str:
    effect = ". ".join(filter(None, (wording.gear_effect(stack.gear), stack.gear.text)))
    return f"{stack}: {effect}" if effect else str(stack)


def sheet(warrior: Warrior, run: Run | None = None) -> Sheet:
    adaptions = (f"{e.name}: {wording.characteristics(e.gives, '+')}" for e in warrior.adaptions)
    stored = [holdings(warrior.locker, warrior.banked)] if warrior.locker or warrior.banked else []
    sections = filled(
        _characteristics(warrior),
        _progress(warrior, run),
        prose("Aces", map(_card_line, warrior.hand)),
        prose("Gear", (_gear_line(each) for each in warrior.pack if not each.gear.lent)),
        prose("Found", item_lines(run, warrior.id) if run else ()),
        prose("Expertises", [", ".join(warrior.expertises)]),
        prose("Adaptions", adaptions),
        prose("Locker", stored),
        prose("Adventures", warrior.adventures),
        prose("House rules", [_HOUSE_RULES]),
    )
    return Sheet(warrior.id, warrior.name, _summary(warrior), warrior.about, sections)


def worksheet(warrior: Warrior) -> Sheet:
    """Return a short sheet, for the narrow column beside the menus of creation and training."""
    sections = filled(
        _characteristics(warrior),
        _progress(warrior, None),
        prose("Aces", [", ".join(map(str, warrior.hand))] if warrior.hand else []),
        prose("Gear", [", ".join(map(str, warrior.pack))] if warrior.pack else []),
    )
    return Sheet(warrior.id, warrior.name, _summary(warrior), "", sections)


def overview(party: Sequence[Warrior]) -> Sheet:
    sections = [Section(each.name, _progress(each, None).rows) for each in party if each.alive]
    return Sheet("party", "The party", "", "", tuple(sections))


def _monster_page(monster: Monster) -> Sheet:
    total = monster.total
    figures = [f"{wording.characteristics(total)}, {counted(total.actions, 'Action')}."]
    arms = [_gear_line(each) for each in monster.pack if each.gear.is_weapon]
    guards = {
        "armour": gear.armour_of(monster.pack),
        "parry": gear.parry_of(monster.pack, gear.FISTS),
        "cover against missiles": monster.cover,
        "wits against a trick": monster.wits,
    }
    arms += [f"{name} {amount}" for name, amount in guards.items() if amount]
    ways = ["No trick of words will work on it."] if monster.mindless else []
    if monster.lurks:
        ways.append("It attacks from hiding.")
    sections = filled(
        prose("Figures (house rules)", [*figures, *ways]),
        prose("Arms", arms),
        prose("Aces", map(_card_line, monster.hand)),
        prose("Unknown", ["Any weapon, parry or Ace that it has yet to use."]),
    )
    return Sheet(monster.kind, monster.name, f"worth {monster.rp} RP", monster.about, sections)


def bestiary(run: Run) -> list[Sheet]:
    known = monsters(catalog_of(run.adventure))
    met = (known[kind] for kind in world(run).met if kind in known)
    return [_monster_page(lore.as_known(world(run).lore, each)) for each in met]
