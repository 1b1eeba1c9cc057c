"""The Evil Way's lasting effects on an area, and what they do to sight."""

from collections.abc import Mapping, Sequence
from dataclasses import field

from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.journeys.sight import LEAST_SIGHT, VEILS, Veil, seen
from gravelight.systems.chill.rules.weapons import Article

USUAL_TEMPERATURE, FREEZING = 50, 32  # °F
SECOND_LIGHT_FEET = 30
FOG = {2: "light-fog", 3: "heavy-fog", 4: "dense-fog"}  # by stage
_WEATHER = {4: "light-precipitation", 5: "heavy-precipitation", 6: "storm"}


@frozen
class Spell:
    id: str
    by: str  # a creature's entry
    willpower: int  # its user's, for conflicts
    until: int
    stage: int = 1
    next: int = 0  # when another stage can be tried, or what it has called up arrives
    fades: int = 0  # seconds for each stage, after `until`
    amount: int = 0  # degrees, corpses or vermin
    target: str = ""
    item: str = ""
    holds: int = 0  # seconds for which its last stage outlasts its user's effort

    def stage_at(self, now: int) -> int:
        if now < self.until:
            return self.stage
        return max(0, self.stage - 1 - (now - self.until) // self.fades) if self.fades else 0


@frozen
class Unseen:
    """All of the Unknown that lasts from scene to scene, apart from the creatures themselves."""

    spells: tuple[Spell, ...] = ()
    worked: tuple[str, ...] = ()  # disciplines that have ever taken effect
    noticed: Mapping[str, int] = field(default_factory=dict)  # when each "kind fact" was learnt
    stolen: tuple[str, ...] = ()  # what was noticed, until Steal Memory took it
    visions: tuple[str, ...] = ()  # those that the Art has shown
    natural_temperature: int = USUAL_TEMPERATURE  # what Change Temperature starts from

    def spell(self, id: str, now: int) -> Spell | None:
        return next((each for each in self.spells if each.id == id and each.stage_at(now)), None)

    def stage(self, id: str, now: int) -> int:
        spell = self.spell(id, now)
        return spell.stage_at(now) if spell else 0

    def gathering(self, id: str) -> Spell | None:
        """Return that spell, if it has called up corpses or vermin that have yet to come."""
        return next((each for each in self.spells if each.id == id and each.amount), None)

    def with_spell(self, spell: Spell) -> "Unseen":
        return replace(self, spells=(*self.without(spell.id).spells, spell))

    def without(self, *ids: str) -> "Unseen":
        return replace(self, spells=tuple(each for each in self.spells if each.id not in ids))

    def without_spells_of(self, creature: str) -> "Unseen":
        return replace(self, spells=tuple(each for each in self.spells if each.by != creature))

    def at(self, now: int) -> "Unseen":
        lasting = tuple(each for each in self.spells if each.stage_at(now))
        return self if lasting == self.spells else replace(self, spells=lasting)

    def witnessing(self, id: str) -> "Unseen":
        return self if id in self.worked else replace(self, worked=(*self.worked, id))

    def noticing(self, kind: str, fact: str, now: int) -> "Unseen":
        if self.knows(kind, fact):
            return self
        return replace(self, noticed={**self.noticed, f"{kind} {fact}": now})

    def knows(self, kind: str, fact: str) -> bool:
        return f"{kind} {fact}" in self.noticed

    def has_heard_of(self, entry: str) -> bool:
        return any(fact.endswith(f" as {entry}") for fact in self.noticed)

    def meeting(self, creature: Creature, now: int) -> "Unseen":
        met = self.noticing(creature.kind, f"as {creature.entry}", now)
        return met.noticing(creature.kind, "met", now)

    def temperature(self, now: int) -> int:
        spell = self.spell("change-temperature", now)
        return self.natural_temperature + (spell.stage_at(now) * spell.amount if spell else 0)

    def sight(
        self,
        now: int,
        natural: int | None,
        lights: Sequence[Article],
        setting: Sequence[str],
        veils: Sequence[Veil] = (),
    ) -> int | None:
        """Return the feet that a person sees, or None for no limit. `natural` is with no lamp."""
        if self.stage("darken", now) and not {"outdoors", "sunlight"}.intersection(setting):
            return LEAST_SIGHT
        weather = self.stage("change-the-weather", now) if "outdoors" in setting else 0
        raised = filter(None, (FOG.get(self.stage("wave-of-fog", now)), _WEATHER.get(weather)))
        return seen(natural, self._lamplight(now, lights), [*veils, *(VEILS[id] for id in raised)])

    def blots_out_sight(self, now: int) -> bool:
        return bool(self.spells) and self.sight(now, None, (), ()) == LEAST_SIGHT

    def _lamplight(self, now: int, lights: Sequence[Article]) -> int:
        if self.stage("second-light", now):
            return max([SECOND_LIGHT_FEET, *(each.light for each in lights)])
        out = ["electric"] if self.stage("haywire", now) else []
        if self.stage("raise-wind", now) >= 2:
            out.append("fire")
        lit = (each for each in lights if not any(kind in out for kind in each.counts_as))
        return max((each.light for each in lit), default=0)
