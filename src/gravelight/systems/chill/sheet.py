"""An envoy at a glance, and in full."""

from collections.abc import Iterable

from gravelight.core.grammar import listed
from gravelight.core.views import Gauge, Section, Sheet, Status
from gravelight.engine.run import Run
from gravelight.engine.sheets import PARTY_MONEY, item_name, money_held
from gravelight.systems.chill import goods
from gravelight.systems.chill.catalog import SKILLS, WEAPONS
from gravelight.systems.chill.characters import kit_of, pack_of, packed
from gravelight.systems.chill.fight.board import postures
from gravelight.systems.chill.readiness import in_hand
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS
from gravelight.systems.chill.rules.afflicting import labels
from gravelight.systems.chill.rules.beings import ENGLISH, Envoy
from gravelight.systems.chill.rules.body import BOXES
from gravelight.systems.chill.rules.conditions import KINDS, WEARS_OFF, Condition
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.hindrances import Score
from gravelight.systems.chill.rules.keys import INFLUENCE
from gravelight.systems.chill.rules.recovery import rest_rate
from gravelight.systems.chill.rules.weapons import Weapon, loaded, spare, special_left
from gravelight.systems.chill.world import world


def gauges(envoy: Envoy) -> tuple[Gauge, ...]:
    return (
        Gauge("stamina", "STA", envoy.body.stamina, envoy.body.full),
        Gauge("willpower", "WPR", envoy.willpower, envoy.abilities.willpower),
    )


def statuses(run: Run, battle: Battle | None) -> list[Status]:
    return [
        Status(
            id=envoy.id,
            name=envoy.name,
            short_name=envoy.short_name,
            gauges=gauges(envoy),
            conditions=(
                *_conditions(envoy),
                *(postures(battle.fighters[envoy.id]) if battle else ()),
            ),
            gear=(
                *(" ".join(filter(None, row[:2])) for row in _gear(envoy, run)),
                *(["Weapon drawn"] if not battle and envoy.able and in_hand(run, envoy) else ()),
            ),
            is_near_death=bool(battle and _is_near_death(battle, battle.fighters[envoy.id])),
        )
        for envoy in world(run).party
    ]


def _is_near_death(battle: Battle, fighter: Fighter) -> bool:
    """Whether one more blow may well kill, which takes a critical wound and no Stamina left."""
    body = fighter.being.body
    if not (fighter.in_room and battle.enemies(fighter)) or body.state == "coma":
        return False
    return "critical" in body.wounds or body.stamina <= body.full // 4


def _conditions(envoy: Envoy) -> list[str]:
    if not envoy.alive:
        return ["dead", "risen"] if envoy.has("risen") else ["dead"]
    body = envoy.body
    holding = {
        body.state: not envoy.standing and not envoy.has("rapt"),
        "bleeding": body.bleeding > 0,
        "critical": "critical" in body.wounds,
        "stupor" if envoy.willpower == 0 else "cold feet": envoy.cold_feet,
        "fled": envoy.fled,
        "drowsy": envoy.drowsy and not envoy.has("drowsy"),
    }
    return [condition for condition, holds in holding.items() if holds] + labels(envoy)


def _afflictions(envoy: Envoy) -> list[tuple[str, str]]:
    known = (each for each in envoy.conditions if KINDS[each.kind].label)
    return [(_described(each), "") for each in known if envoy.alive or each.kind == "risen"]


def _described(condition: Condition) -> str:
    kind, keys = KINDS[condition.kind], INFLUENCE.results
    effect = kind.effect
    if condition.kind == "influenced":
        effect = f"{keys[condition.degree][0].capitalize()}: {keys[condition.degree][1]}."
    cure = kind.cure if kind.cure == WEARS_OFF else f"Cure: {kind.cure}"
    return f"{kind.label.capitalize()}. {effect} {cure}"


def _gear(envoy: Envoy, run: Run | None) -> list[tuple[str, str, str]]:
    """List the name, shots and description of each thing that the envoy carries."""
    rows = [(WEAPONS[id].name.capitalize(), _shots(envoy, WEAPONS[id]), "") for id in envoy.weapons]
    if run is None:
        return rows
    kit = kit_of(run, envoy)
    counts = {weapon.id: _shots(envoy, weapon) for weapon in kit.weapons}
    counts |= {each.id: f"×{special_left(envoy, each)}" for each in kit.special}
    for id in run.state.carried.get(envoy.id, ()):
        item = run.adventure.items[id]
        count = counts.get(f"item:{id}") or counts.get(f"special:{id}", "")
        rows.append((item_name(run, envoy.id, id), count, item.text.line(run) if item.text else ""))
    for id in goods.held_by(run, envoy.id):
        rows.append(
            (packed(id).name, counts.get(f"item:{id}") or counts.get(f"special:{id}", ""), "")
        )
    for id in pack_of(envoy, run.adventure):
        if packed(id).light or packed(id).ammunition:
            rows.append((packed(id).name, counts.get(f"special:{id}", ""), ""))
    return rows


def _history(envoy: Envoy, run: Run | None) -> list[tuple[str, str]]:
    """List the envoy's background and history, a line for each."""
    pack = pack_of(envoy, run.adventure if run else None)
    scars = envoy.has("scarred")
    lines = {
        **{key.capitalize(): value for key, value in envoy.background.items()},
        "Native language": "" if envoy.native == ENGLISH else SKILLS[envoy.native].name,
        "Standard pack": listed([packed(id).name.lower() for id in pack]),
        "S.A.V.E.": "dismissed" if envoy.dismissed else "warned" if envoy.warned else "",
        "Friends": listed([friend.name for friend in envoy.friends]),
        "Has met": _kinds(each for each in envoy.met if each not in envoy.beaten),
        "Has beaten": _kinds(envoy.beaten),
        "Scars": str(scars.count) if scars else "",
        "Cases": "; ".join(envoy.cases),
    }
    return [(f"{label}: {text}", "") for label, text in lines.items() if text]


def _kinds(kinds: Iterable[str]) -> str:
    return listed([kind.replace("-", " ") for kind in kinds])


def _shots(envoy: Envoy, weapon: Weapon) -> str:
    if weapon.missile is None or not weapon.missile.reload:
        return ""
    left = spare(envoy, weapon)
    inside = f"{loaded(envoy, weapon)}/{weapon.missile.magazine}"
    return inside if left is None else f"{inside} +{left}"


def _out_of(now: int, base: int) -> str:
    return str(base) if now == base else f"{now} of {base}"


def sheet(envoy: Envoy, run: Run | None = None) -> Sheet:
    scores, body = envoy.abilities, envoy.body

    def ability(name: str) -> str:
        return _out_of(envoy.score(name).now, scores.score(name))

    def skill(score: Score) -> str:
        return _out_of(score.now, score.base)

    sections = {
        "Conditions": _afflictions(envoy),
        "Abilities": [(name.capitalize(), ability(name)) for name in ABBREVIATIONS],
        "Skills": [
            *((f"{each.name}, {each.rank}", skill(envoy.score(each))) for each in envoy.skills),
            ("Unskilled Melee", skill(envoy.unskilled_melee)),
            ("Sense Unknown", str(envoy.sensing.now)),
        ],
        "The Art": [(each.name, str(each.score(scores))) for each in envoy.art],
        "Wounds": [
            *(
                (wound.capitalize(), "[x]" * (n := body.wounds.count(wound)) + "[ ]" * (boxes - n))
                for wound, boxes in BOXES.items()
            ),
            ("Stamina lost to wounds", str(body.lost_to_wounds)),
            ("Regained a round of rest", str(rest_rate(envoy))),
        ],
        "Carrying": [
            *((f"{name}: {text}" if text else name, n) for name, n, text in _gear(envoy, run)),
            *((PARTY_MONEY, each) for each in (money_held(run) if run else ())),
        ],
        "Record": _history(envoy, run),
        "Experience": [
            (label, f"{points:,}")
            for label, points in (("Insight Points", envoy.insight), ("Bonus to come", envoy.bonus))
            if points
        ],
    }
    if run is None and not (body.wounds or body.lost_to_wounds):
        del sections["Wounds"]
    wounded = "wounded" if run is None and envoy.alive and "Wounds" in sections else ""
    summary = " · ".join(filter(None, [envoy.calling, wounded, *_conditions(envoy)]))
    filled = tuple(
        Section(title, tuple(rows), title in ("Conditions", "Record"))
        for title, rows in sections.items()
        if rows
    )
    return Sheet(envoy.id, envoy.name, summary, envoy.about, filled)
