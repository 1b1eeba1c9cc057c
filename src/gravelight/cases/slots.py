"""Fills the slots, such as <culprit.their>, in the text of a setting, a plot or the frame."""

import re
from collections.abc import Mapping
from typing import Any

from gravelight.cases.parts import Lair, Named, Setting
from gravelight.core.grammar import capitalised
from gravelight.core.pronouns import Pronouns

SLOT = re.compile(r"<([A-Za-z][\w-]*(?:\.\w+)?)>")

Slots = Mapping[str, Any]


def filled(data: Any, slots: Slots) -> Any:
    """Return a copy with every slot filled, in keys too. A value may hold slots of its own.

    A capital in the slot gives a capital: <Lair>, <prey.They>. A string that is only a slot takes
    the value whole, which need not be text. A slot that has no value is left as it is.
    """
    if isinstance(data, dict):
        return {filled(key, slots): filled(value, slots) for key, value in data.items()}
    if isinstance(data, list):
        return [filled(each, slots) for each in data]
    if not isinstance(data, str) or "<" not in data:
        return data
    if whole := SLOT.fullmatch(data):
        return _value(whole, slots)
    return SLOT.sub(lambda slot: str(_value(slot, slots)), data)


def _value(slot: re.Match[str], slots: Slots) -> Any:
    name = slot[1].lower()
    if name not in slots:
        return slot[0]
    value = filled(slots[name], slots)
    return value if name == slot[1] else capitalised(value)


def dotted(role: str, values: Mapping[str, Any]) -> dict[str, Any]:
    return {f"{role}.{key}": value for key, value in values.items()}


def name_slots(role: str, person: Named) -> dict[str, str]:
    forms = Pronouns.parse(person.pronouns)._asdict()
    return {role: person.short_name, **dotted(role, {"name": person.name, **forms})}


def person_slots(role: str, id: str, setting: Setting) -> dict[str, str]:
    person = setting.people[id]
    place = setting.places[person.place].name
    return name_slots(role, person) | dotted(role, {"id": id, "place": place})


def lair_slots(role: str, id: str, lair: Lair) -> dict[str, str]:
    return {role: lair.name, **dotted(role, {"id": id, **dict(lair)})}
