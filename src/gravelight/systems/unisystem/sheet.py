"""Heroes and foes as the player sees them."""

from collections.abc import Iterator

from gravelight.core.grammar import capitalised, listed
from gravelight.core.views import Gauge, Section, Sheet, Status
from gravelight.engine.run import Run
from gravelight.engine.sheets import filled, item_lines, item_names, prose
from gravelight.systems.unisystem.catalog import AIMS, QUALITIES, TYPES
from gravelight.systems.unisystem.characters import kit_of
from gravelight.systems.unisystem.creatures import creature, foe
from gravelight.systems.unisystem.fight.board import conditions
from gravelight.systems.unisystem.fight.odds import is_near_death
from gravelight.systems.unisystem.fight.staging import battle_of
from gravelight.systems.unisystem.rules import magic
from gravelight.systems.unisystem.rules.beings import Attack, Foe, Hero, extra_actions, title
from gravelight.systems.unisystem.rules.fight.defences import DODGING
from gravelight.systems.unisystem.rules.gear import Armour, Weapon, lifting_capacity
from gravelight.systems.unisystem.rules.injury import dies_at
from gravelight.systems.unisystem.rules.rolls import number
from gravelight.systems.unisystem.world import world

_PROOFS = {"bind": "binding spells"} | {id: aim.name for id, aim in AIMS.items()}


def gauges(hero: Hero) -> tuple[Gauge, ...]:
    life = 0 if hero.body.dead else max(0, hero.body.life)
    drama = Gauge("drama", "DP", hero.drama, max(hero.drama, TYPES[hero.type].drama))
    return Gauge("life", "LP", life, hero.body.full), drama


def troubles(hero: Hero) -> list[str]:
    body = hero.body
    if body.dead:
        return ["dead"]
    states = {
        f"at {number(body.life)}": body.life < 0,
        "dying": body.dying,
        "out cold": body.out,
        f"hurt {number(body.penalty)}": body.penalty and not body.out,
        "sick": hero.illness,
        "tied": hero.bonds,
        f"strain {number(magic.STRAIN * hero.castings)}": hero.castings,
    }
    return [word for word, holds in states.items() if holds]


def statuses(run: Run) -> Iterator[Status]:
    battle = battle_of(run) if world(run).fight else None
    for hero in world(run).party:
        now = conditions(battle[hero.id].stance) if battle and hero.standing else []
        items = item_names(run, hero.id)
        gear = (*(each.name for each in kit_of(hero, None).weapons), *items)
        states, at_risk = (
            (*troubles(hero), *now),
            bool(battle and is_near_death(battle, battle[hero.id])),
        )
        yield Status(hero.id, hero.name, hero.short_name, gauges(hero), states, gear, at_risk)


def _armour(armour: Armour) -> str:
    others = (f" ({points} against {kind})" for kind, points in armour.against.items())
    return f"{armour.value}{''.join(others)}"


def weapon_figures(hero: Hero, weapon: Weapon) -> str:
    bonus = hero.dexterity + hero.level(weapon.skill) + weapon.modifier
    base = weapon.damage.base(hero.strength + (weapon.hands == "either"))
    return f"{bonus:+}, {base} {weapon.kind}"


def _vitals(hero: Hero) -> Iterator[tuple[str, str]]:
    yield "Life Points", f"{number(hero.body.life)}/{hero.body.full}"
    yield "Drama Points", str(hero.drama)
    if extra := extra_actions(hero.dexterity):
        yield "Extra actions", str(extra)
    yield "Yards a Turn", str(hero.speed)
    yield "Can lift", f"{lifting_capacity(hero.strength):,} lb"
    if hero.experience or hero.cases:
        yield "Experience", str(hero.experience)


def sheet(hero: Hero, run: Run | None = None) -> Sheet:
    kit = kit_of(hero, run)
    dodge = hero.dexterity + hero.level(hero.best_of(DODGING))
    fighting = [(capitalised(each.name), weapon_figures(hero, each)) for each in kit.weapons]
    fighting += [("Punch", f"+{hero.dexterity + hero.level('kung-fu')}, {2 * hero.strength} bash")]
    fighting += [("Dodge", f"+{dodge}")]
    if kit.armour.name:
        fighting.append((capitalised(kit.armour.name), _armour(kit.armour)))
    qualities = [
        f"{each.name}{f' {hero.qualities[id]}' if each.most > 1 else ''}: {each.about}."
        for id, each in QUALITIES.items()
        if id in hero.qualities
    ]
    spells = [f"{e.name}, Power {e.power}{f': {e.about}' if e.about else ''}." for e in kit.spells]
    carried = item_lines(run, hero.id) if run else []
    sections = filled(
        Section("Attributes", tuple((title(id), str(n)) for id, n in hero.attributes.items())),
        Section("Skills", tuple((title(id), str(hero.skills[id])) for id in sorted(hero.skills))),
        Section("State", (*_vitals(hero), *((capitalised(each), "") for each in troubles(hero)))),
        Section("Fighting (roll, damage)", tuple(fighting)),
        prose("Qualities", qualities),
        prose("Spells", spells),
        prose("Carrying", carried),
        prose("Adventures", hero.cases),
    )
    summary = " · ".join(filter(None, (TYPES[hero.type].name, hero.calling)))
    return Sheet(hero.id, hero.name, summary, hero.about, sections)


def bestiary(run: Run) -> Iterator[Sheet]:
    known = run.adventure.context.names["creatures"].ids  # an edit may have taken one away
    for kind in (each for each in world(run).met if each in known):
        table, met = creature(run.adventure, kind), foe(run.adventure, kind)
        scores = ", ".join(f"{capitalised(name)} {total}" for name, total in met.scores.items())
        figures = [f"{scores}.", f"{met.body.full} Life Points; armour {_armour(met.armour)}."]
        sections = filled(
            prose("Scores", figures),
            prose("Attacks", [_attack(met, each) for each in met.attacks]),
            prose("Nature", _nature(met)),
        )
        fate = "defeated" if kind in world(run).defeated else ""
        name = capitalised(table.name or kind)
        yield Sheet(kind, name, fate, table.about, sections)


def _attack(met: Foe, attack: Attack) -> str:
    weapon, damage = attack.weapon, attack.weapon.damage if attack.weapon else attack.move.damage
    name = capitalised((weapon and weapon.name) or attack.move.name)
    kind = weapon.kind if weapon else "bash"
    return f"{name}: {damage.base(met.strength)} {kind}." if damage else f"{name}."


def _nature(met: Foe) -> Iterator[str]:
    if met.fear is not None:
        yield f"It calls for a Fear Test{f', at {number(met.fear)}' if met.fear else ''}."
    if met.undead:
        yield "It is undead: bullets are not doubled, and it needs no air and fears no poison."
    if met.innocent:
        yield f"It means no harm of its own, and would die at {number(dies_at(met))} Life Points."
    if met.heart:
        yield f"{capitalised(met.heart)} through the heart can destroy it."
    if met.immune:
        names = [_PROOFS.get(id, f"{id} damage") for id in met.immune]
        yield f"It is proof against {listed(names)}."
