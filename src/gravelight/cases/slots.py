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
    the value whole, which need not be text. A slot that has no value is left as it is, and so is
    one that is met within its own value.
    """
    if isinstance(data, dict):
        return {str(filled(key, slots)): filled(value, slots) for key, value in data.items()}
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
    value = slots[name]
    if not isinstance(value, str) or "<" in value:
        value = filled(value, {key: each for key, each in slots.items() if key != name})
    return capitalised(value) if name != slot[1] and isinstance(value, str) else value


def texts_behind(name: str, slots: Slots) -> list[str]:
    """List a slot's text, and that of every slot within it, however deep."""
    names = [name]
    for each in names:
        within = {slot[1].lower() for slot in SLOT.finditer(str(slots.get(each, "")))}
        names += within.difference(names)
    return [str(slots[each]) for each in names if each in slots]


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
