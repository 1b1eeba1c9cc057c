"""Bringing a fight on, and clearing it away."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from string import ascii_uppercase

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.engine.attempts import lookout
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST
from gravelight.engine.steps.fight import FLED, WON
from gravelight.story.clock import DAY
from gravelight.systems.cryptcrawl.attempts import attempt, chance
from gravelight.systems.cryptcrawl.catalog import catalog_of
from gravelight.systems.cryptcrawl.creatures import monsters
from gravelight.systems.cryptcrawl.fight.naming import names_in
from gravelight.systems.cryptcrawl.fight.spec import SUBDUED, FightSpec
from gravelight.systems.cryptcrawl.rules import gear, harm
from gravelight.systems.cryptcrawl.rules.beings import Being, Monster, Warrior
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle
from gravelight.systems.cryptcrawl.rules.fight.state import FEET, Fight, Goal, Setting, Stance
from gravelight.systems.cryptcrawl.rules.gear import FISTS, Gear
from gravelight.systems.cryptcrawl.world import Survivors, change, names, put, world

_BEHIND = 6  # squares between each side and its end of the ground


def _group(run: Run, spec: FightSpec) -> str:
    return spec.group or f"{run.state.node}: {' '.join(spec.foes)}"


def _foes(run: Run, spec: FightSpec) -> tuple[Monster, ...]:
    """Make the foes. Survivors of an earlier meeting are as they were, short of a day's rest."""
    if before := world(run).survivors.get(_group(run, spec)):
        rested = run.state.clock - before.resting_since >= DAY  # section 20
        foes = tuple(map(harm.refreshed, before.foes)) if rested else before.foes
        if any(foe != harm.refreshed(foe) for foe in before.foes):
            if rested:
                run.note("A day's rest has restored the foes.")
            else:
                run.note("The foes have not rested.", topic="rest")
        return foes
    kinds = [monsters(catalog_of(run.adventure))[id] for id in spec.foes]
    alike, lettered = Counter(each.name for each in kinds), []
    for foe, letter in zip(kinds, ascii_uppercase, strict=False):
        name = f"{foe.name} {letter}" if alike[foe.name] > 1 else foe.name
        lettered.append(replace(foe, id=f"{foe.kind}:{letter.lower()}", short_name=name))
    return tuple(lettered)


def _lent(run: Run, warrior: Warrior) -> list[Gear]:
    """List the story's items that serve as gear. They are in the pack only during a fight."""
    items = (run.adventure.items[id] for id in run.state.carried.get(warrior.id, ()))
    kinds = catalog_of(run.adventure).gear
    lent = ((kinds[each.weapon], each.name) for each in items if each.weapon)
    return [
        replace(it, name=name, lent=True, ammunition=name if it.is_thrown else it.ammunition)
        for it, name in lent
    ]


def _first_weapon(being: Being, at_a_distance: bool) -> Gear:
    """Pick a weapon: a bow for a monster, or for a warrior whose bow is as good as their blade."""
    blade = max(gear.of_kind(being.pack, "melee"), key=lambda each: each.attack, default=FISTS)
    least = 0 if isinstance(being, Monster) else blade.attack
    bows = [
        each
        for each in gear.of_kind(being.pack, "missile")
        if at_a_distance and gear.has_a_shot(being.pack, each) and each.attack >= least
        if blade is FISTS or not each.is_thrown
    ]
    return max(bows, key=lambda each: each.attack, default=blade)


def _sharpest(run: Run, spec: FightSpec) -> Warrior | None:
    scouts = (each for each in world(run).party if each.able)
    return max(scouts, key=lambda each: chance(each, "senses", spec.stealth), default=None)


def _surprised(run: Run, spec: FightSpec) -> str:
    """Return which side is surprised. In a contest, the sharpest of the party rolls."""
    if spec.surprise != "contest" or not (scout := _sharpest(run, spec)):
        return spec.surprise
    result = attempt(run, scout, "senses", spec.stealth, words="scouting")
    return "party" if not result.won else "foes" if result.other.terrible else "none"


def _watch_sees_it(run: Run, spec: FightSpec) -> bool:
    """House rule: a watch that wins a contest of senses saves the party from surprise."""
    scout = _sharpest(run, spec)
    is_alert = scout and attempt(run, scout, "senses", spec.stealth).won
    return lookout.raises_the_alarm(run, bool(is_alert))


def begin(run: Run, spec: FightSpec, *, subduing: bool) -> None:
    foes, apart = _foes(run, spec), max(1, -(-spec.distance // FEET))
    where = f"{apart * FEET} feet away" if apart > 1 else "within reach"
    run.note(f"A fight: {listed([foe.short_name for foe in foes])}, {where}.", "bad")
    caught = _surprised(run, spec)
    if lookout.call_in(run) and caught == "party" and _watch_sees_it(run, spec):
        caught = "none"
    party = [each for each in world(run).party if each.standing]
    for index, warrior in enumerate(party):
        for thing in _lent(run, warrior):
            party[index] = replace(party[index], pack=gear.stow(party[index].pack, thing))
    unready = [each for each in party if caught == "party" or each.id in world(run).off_guard]
    stances = {
        each.id: Stance(
            _BEHIND,
            _first_weapon(each, apart > 1 and not subduing),
            surprised=each in unready,
            subduing=subduing,
        )
        for each in party
    }
    for foe in foes:
        unaware, weapon = caught == "foes", _first_weapon(foe, apart > 1)
        hidden = foe.lurks and not unaware
        stances[foe.id] = Stance(_BEHIND + apart, weapon, surprised=unaware, hidden=hidden)
    if unready:
        run.note(f"Surprised: {names(unready)}.", "bad", "surprise")
    if caught == "foes":
        run.note("The foes are surprised.", "good", "surprise")
    if lurkers := [foe.short_name for foe in foes if stances[foe.id].hidden]:
        run.note(f"In hiding, and to be looked for: {listed(lurkers)}.", "bad")
    if spec.cover:
        run.note(f"The foes have cover: +{spec.cover} against missiles.")
    met = tuple(dict.fromkeys((*world(run).met, *(foe.kind for foe in foes))))
    put(run, *party)
    fight = Fight(foes, stances, 2 * _BEHIND + apart, spec.escape)
    change(run, fight=fight, met=met, off_guard=())


@contextmanager
def fighting(run: Run, spec: FightSpec) -> Iterator[Battle]:
    """Give a working copy of the fight, and write it back even if a question interrupts."""
    fight = world(run).fight
    assert fight
    goals = tuple(
        Goal(id, each.text.line(run), each.actions, each.check or "", each.difficulty, each.ends)
        for id, each in spec.goals.items()
        if run.holds(each.when)
    )
    setting = Setting(spec.cover, goals, names_in(run.adventure))
    battle = Battle(run, world(run).party, fight, setting, world(run).lore)
    try:
        yield battle
    finally:
        put(run, *(each.being for each in battle.party if isinstance(each.being, Warrior)))
        change(run, fight=battle.settled(), lore=battle.lore)


def outcome(fight: Fight) -> str:
    if fight.achieved:
        return fight.achieved
    if any(foe.standing for foe in fight.foes):
        return FLED if any(stance.fled for stance in fight.stances.values()) else LOST
    return SUBDUED if any(foe.state == "senseless" for foe in fight.foes) else WON


def end(run: Run, spec: FightSpec) -> None:
    fight = world(run).fight
    assert fight
    for warrior in world(run).party:
        warrior = replace(warrior, pack=tuple(e for e in warrior.pack if not e.gear.lent))
        if warrior.state == "dying":
            warrior = harm.die(run, warrior)
        put(run, harm.come_round(run, warrior) if warrior.state == "senseless" else warrior)
    left = () if fight.achieved else tuple(foe for foe in fight.foes if foe.standing)
    survivors = {id: e for id, e in world(run).survivors.items() if id != _group(run, spec)}
    if left:
        survivors[_group(run, spec)] = Survivors(left, run.state.clock)
    if earned := sum(foe.rp for foe in fight.foes if foe not in left):
        run.note(f"Role-playing points earned: {earned}.", "good", "points")
    change(run, fight=None, survivors=survivors, earned=world(run).earned + earned)
