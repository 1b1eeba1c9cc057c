"""Puts a case together as an adventure's data, from the frame's pieces and the plot's scenes."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from gravelight.cases import slots
from gravelight.cases.dealing import Clue, Deal, names_of
from gravelight.cases.pairing import Pairing
from gravelight.cases.part_faults import clashes
from gravelight.cases.party import party_tables
from gravelight.cases.shelf import frame, lore
from gravelight.cases.skills import skills_for
from gravelight.cases.slots import Slots, dotted, filled
from gravelight.core.errors import FileRefused
from gravelight.core.grammar import listed
from gravelight.engine.member import Member
from gravelight.story.validation.tables import fault_of


class Draft:
    """An adventure in the making. Each piece that is added is merged into `data`."""

    def __init__(self, pairing: Pairing, deal: Deal, random: Random) -> None:
        self.pairing, self.deal, self.random = pairing, deal, random
        self.setting, self.truth = pairing.setting.keys, deal.truth
        self.data: dict[str, Any] = {}
        # Shuffled, so that neither a clue's id nor its place in a menu says what it is.
        clues = random.sample(deal.clues, len(deal.clues))
        self.ids = {each: each.id or f"clue-{number}" for number, each in enumerate(clues, 1)}
        self.slots = self._slots_of_the_case()
        self.plot_tables = filled(dict(pairing.plot.tables), self.slots)

    def add(self, piece: str, own: Mapping[str, Any] = {}) -> None:
        merge(self.data, filled(frame()[piece], {**self.slots, **own}))

    def write(self, party: Sequence[Member]) -> dict[str, Any]:
        self.add("case")
        merge(self.data, party_tables(party))
        self._add_town()
        self._add_candidates()
        skills = skills_for(party, list(self.ids), self.random)
        for clue in self.ids:
            self._add_clue(clue, skills.get(clue, ""))
        self._add_reasoning()
        self._add_plot()
        self._add_last_resorts()
        return self.data

    def _slots_of_the_case(self) -> dict[str, Any]:
        pairing, setting, truth = self.pairing, self.setting, self.truth
        means = pairing.plot.keys.means
        roles = {"culprit": truth.culprit, "prey": truth.prey, "bystander": truth.bystander}
        found = {
            **frame()["slots"],
            **dict(setting.words),
            **{kind: place.name for kind, place in setting.places.items()},
            **slots.name_slots("dead", pairing.opening.dead),
            **slots.lair_slots("lair", truth.lair, setting.lairs[truth.lair]),
            **dotted("opening", dict(pairing.opening)),
            **dotted("square", dict(setting.square)),
            **{f"square.dusk{n}": each for n, each in enumerate(setting.square.dusks, 1)},
            **{f"square.morning{n}": each for n, each in enumerate(setting.square.mornings, 1)},
            "square": setting.square.name,
            "culprit.breaks": setting.people[truth.culprit].breaks,
            "suspects": names_of(truth.suspects, pairing),
            "means": means[truth.means],
            "means.id": truth.means,
            "chosen": "".join(self._lines("chosen", _entries("each", means))),
            "case.content_notes": f"{frame()['lines']['notes']} {setting.content_notes}".strip(),
            "case.date": pairing.begins.isoformat(),
            "case.creature": truth.creature,
            "case.question": pairing.plot.keys.question,
            "case.means": means,
            "case.people": list(setting.people),
        }
        for role, id in {**roles, "contact": setting.contact}.items():
            found |= slots.person_slots(role, id, setting)
        notes = {
            "suspects": map(self._person, truth.suspects),
            "lairs": (slots.lair_slots("site", *each) for each in setting.lairs.items()),
            "creatures": map(self._creature, truth.creatures),
        }
        return found | {f"notes.{k}": "\n\n".join(self._lines(k, v)) for k, v in notes.items()}

    def _lines(self, line: str, for_each: Iterable[Slots]) -> list[str]:
        return [filled(frame()["lines"][line], each) for each in for_each]

    def _person(self, id: str) -> Slots:
        person = self.setting.people[id]
        own = {**dotted("person", dict(person)), "person.at": person.place}
        return own | slots.person_slots("person", id, self.setting)

    def _creature(self, id: str) -> Slots:
        creature = lore().creatures[id]
        wordings = {
            "about": self.random.choice(creature.about),
            "mistaken": self.random.choice(creature.mistaken),
            "signs": listed([lore().signs[each].does for each in sorted(creature.signs)]),
        }
        return dotted("creature", {"id": id, "name": creature.name, **wordings})

    def _place(self, kind: str) -> Slots:
        may_go = (self.truth.culprit, self.truth.prey)
        here = (self._person(id) for id in may_go if self.setting.people[id].place == kind)
        own = {"id": kind, "as_usual": "".join(self._lines("not_gone", here))}
        return dotted("place", {**own, **dict(self.setting.places[kind])})

    def _add_town(self) -> None:
        for kind, place in self.setting.places.items():
            self.add("place", self._place(kind))
            for thing in place.things:
                self.add("thing", {**self._place(kind), **dotted("thing", dict(thing))})
        for id in self.setting.people:
            is_prey = id == self.truth.prey
            at_ease = frame()["conditions"]["prey_at_ease" if is_prey else "at_ease"]
            own = {**self._person(id), "person.at_ease": at_ease}
            own["person.shaken"] = self.pairing.plot.keys.shaken or own["person.shaken"]
            self.add("person", own)
            self.add("prey" if is_prey else "person_not_prey", own)
            if id == self.truth.culprit:
                self.add("culprit", own)

    def _add_candidates(self) -> None:
        truth = self.truth
        for id in truth.creatures:
            creature = self._creature(id)
            self.add("creature", creature)
            if id != truth.creature:
                self.add("wrong_creature", creature)
        for id in truth.suspects:
            self.add("suspect", self._person(id))
            if id != truth.culprit:
                self.add("wrong_suspect", self._person(id))
        for id, lair in self.setting.lairs.items():
            self.add("site", slots.lair_slots("site", id, lair))
            if id != truth.lair:
                self.add("wrong_site", slots.lair_slots("site", id, lair))

    def _clue(self, clue: Clue) -> Slots:
        telling, conditions = clue.telling, frame()["conditions"]
        when = conditions["unfound"] + conditions["about"][clue.question]
        when += conditions["follows"] if clue.follows else ""
        values = {**dict(telling), "id": self.ids[clue], "when": when}
        values["to_do"] = telling.label[:1].lower() + telling.label[1:]
        found: dict[str, Any] = dotted("clue", values)
        found["clue.follows"] = self.ids[clue.follows] if clue.follows else ""
        found["members"] = names_of(clue.members, self.pairing)
        if telling.by:
            roles = {"contact": self.setting.contact, "bystander": self.truth.bystander}
            is_the_plots = bool(clue.id) or clue.question == "how"
            found |= self._person(roles[telling.by] if is_the_plots else telling.by)
        elif telling.at:
            found |= self._place(telling.at)
        return found

    def _add_clue(self, clue: Clue, skill: str) -> None:
        own = {**self._clue(clue), "clue.skill": skill}
        self.add("clue", own)
        if clue.telling.at or clue.telling.by:
            way = "told" if clue.telling.by else "found"
            self.add(way, own)
            self.add(f"{way}_with_skill" if skill else f"{way}_without_skill", own)
        if clue.follows and clue.telling.by:
            self.add("told_when_shown", own)
        if clue.sign and clue.telling.at:
            self.add("sensed", own)
        for id in clue.members:
            self.add("listed", {**own, **self._person(id)})
        for id in self.truth.suspects if clue.members else ():
            self.add("denied", {**own, **self._person(id)})

    def _add_reasoning(self) -> None:
        for number, each in enumerate(self.deal.inferences, 1):
            if not each.rules_out:  # a sign that all the candidates share
                continue
            own = {**vars(each), "number": number, "needs": [self.ids[c] for c in each.needs]}
            if sign := each.needs[0].sign:
                names = [lore().creatures[id].name.lower() for id in each.rules_out]
                own |= {"does": lore().signs[sign].does, "names": listed(names, "or")}
                own["because"] = frame()["lines"]["sign"]
            self.add("inference", dotted("inference", own))
        for lead in self.deal.false_leads:
            ids = {"seems": self.ids[lead.seems], "explained": self.ids[lead.explained]}
            self.add("false_lead", dotted("lead", {**ids, "because": lead.because}))

    def _add_plot(self) -> None:
        source = self.pairing.plot.source
        if faults := [fault_of(source, each) for each in clashes(self.data, self.plot_tables)]:
            raise FileRefused(faults)
        merge(self.data, self.plot_tables)
        for id, drawing in self.setting.maps:
            arena = self.data.setdefault("arenas", {}).get(id)
            if arena is not None:  # the plot says what, if anything, stands at the map's A
                arena.setdefault("map", drawing if "things" in arena else drawing.replace("A", "."))

    def _add_last_resorts(self) -> None:
        """These follow the choices and answers that they stand behind."""
        for kind in self.setting.places:
            self.add("place_last", self._place(kind))
        for id in self.setting.people:
            self.add("person_last", self._person(id))
        self.add("case_last")


def _entries(role: str, names: Mapping[str, str]) -> list[Slots]:
    return [dotted(role, {"id": id, "name": name}) for id, name in names.items()]


def merge(into: dict[str, Any], piece: Mapping[str, Any]) -> None:
    """Add a piece: tables are merged, lists are joined, and any other value is replaced."""
    for key, value in piece.items():
        there = into.get(key)
        if isinstance(there, dict) and isinstance(value, dict):
            merge(there, value)
        elif isinstance(there, list) and isinstance(value, list):
            there += value
        else:
            into[key] = value
