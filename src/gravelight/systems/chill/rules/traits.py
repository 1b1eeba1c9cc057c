"""A creature's peculiarities. Each is a key that an author can set on a creature."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from gravelight.core.dice import Formula
from gravelight.systems.chill.rules.body import Wound

Part = Literal["head", "heart", "leg"]
Moment = Literal["falls", "rises", "destroyed", "unharmed", "flees"]


@dataclass(frozen=True)
class Traits:
    """The defaults are a person's."""

    nature: Literal["human", "animal", "unknown"] = "human"
    size: Literal["small", "man", "large"] = "man"
    attack: int | None = None  # without one, it fights by its skills and weapons
    attacks: int = 1
    attack_name: str = "Attack"
    armed: bool = True
    worst_wound: Wound = "critical"
    called_shot: Literal["hold", "strangle"] | None = None
    chilling: bool = False
    initiative: Literal["rolls", "first", "last"] = "rolls"
    initiative_bonus: int = 0
    move: int | None = None  # feet a round; without it, it walks, runs and sprints
    swim: int = 15
    flies: bool = False
    incorporeal: bool = False
    visibility: Literal["visible", "partly invisible", "invisible"] = "visible"
    woundless: bool = False
    wounded_by: tuple[str, ...] = ()  # kinds of ammunition that wound it all the same
    slain_by: tuple[str, ...] = ()  # kinds of ammunition that destroy it with any hit
    weak_spot: Part | None = None
    rises: Formula | None = None  # rounds that it lies still at 0 Stamina
    hunts: Literal["nearest", "weakest", "one at a time"] = "nearest"
    flanks: bool = False
    gives_up_at: int = 0  # per cent of its Stamina
    says: Mapping[Moment, str] = field(default_factory=dict)


HUMAN = Traits()
