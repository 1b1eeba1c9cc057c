"""The Evil Way's lasting effects on an area, and what they do to sight and the weather."""

from collections.abc import Mapping, Sequence
from dataclasses import field

from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.journeys.sight import LEAST_SIGHT, VEILS, Veil, seen
from gravelight.systems.chill.rules.weapons import Article

USUAL_TEMPERATURE, FREEZING = 50, 32  # °F
SECOND_LIGHT_FEET = 30
# These three are by stage.
_FOG = {2: "light-fog", 3: "heavy-fog", 4: "dense-fog"}
_RAIN = {4: "light-rain", 5: "heavy-rain", 6: "monsoon"}
_SNOW = {4: "light-snow", 5: "heavy-snow", 6: "blizzard"}
_VEIL_OF = {
    falling[stage]: veil
    for falling in (_RAIN, _SNOW)
    for stage, veil in {4: "light-precipitation", 5: "heavy-precipitation", 6: "storm"}.items()
}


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
        if self.darkens(now, setting):
            return LEAST_SIGHT
        raised = self.weather(now, outdoors="outdoors" in setting)
        raised_veils = (VEILS[_VEIL_OF.get(id, id)] for id in raised)
        return seen(natural, self._lamplight(now, lights), [*veils, *raised_veils])

    def darkens(self, now: int, setting: Sequence[str]) -> bool:
        return bool(self.stage("darken", now)) and {"outdoors", "sunlight"}.isdisjoint(setting)

    def weather(self, now: int, *, outdoors: bool = True) -> list[str]:
        """List the kinds of weather that have been raised. Only a fog gets indoors."""
        storm = self.stage("change-the-weather", now) if outdoors else 0
        falling = _SNOW if storm and self.temperature(now) <= FREEZING else _RAIN
        return list(filter(None, (_FOG.get(self.stage("wave-of-fog", now)), falling.get(storm))))

    def changes_after(self, now: int) -> list[int]:
        """List the moments to come at which a spell ends or drops a stage."""
        ends = {each.until + n * each.fades for each in self.spells for n in range(each.stage + 1)}
        return sorted(each for each in ends if each > now)

    def _lamplight(self, now: int, lights: Sequence[Article]) -> int:
        if self.stage("second-light", now):
            return max([SECOND_LIGHT_FEET, *(each.light for each in lights)])
        out = ["electric"] if self.stage("haywire", now) else []
        if self.stage("raise-wind", now) >= 2:
            out.append("fire")
        lit = (each for each in lights if not any(kind in out for kind in each.counts_as))
        return max((each.light for each in lit), default=0)
