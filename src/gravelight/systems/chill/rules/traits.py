"""A creature's peculiarities. Each is a key that an author can set on a creature."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal, get_args

from gravelight.core.dice import Formula
from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules.abilities import Abilities
from gravelight.systems.chill.rules.body import Wound

Part = Literal["head", "heart", "leg"]
Moment = Literal["falls", "rises", "destroyed", "unharmed", "flees", "vanishes", "teases", "taunt"]
MOMENTS: tuple[Moment, ...] = get_args(Moment)


@frozen
class Rite:
    """Something other than a blow that works on this creature."""

    id: str
    text: str
    does: Literal["destroys", "pins", "scalds", "ignites"] = "destroys"
    needs: tuple[str, ...] = ()
    uses_up: bool = False
    where: str = ""
    at_sunrise: bool = False
    on: Literal["any", "held", "pinned"] = "any"
    blow: Literal["none", "hit", "colossal"] = "none"  # what it takes while the creature is up
    rounds: int = 1
    afar: bool = False
    spoken: bool = False
    summons: Formula | None = None  # rounds until a creature that is elsewhere comes to stop it

    @property
    def fact(self) -> str:
        return f"rite {self.id}"


@frozen
class Traits:
    """What sets a creature apart. The defaults are a person's."""

    nature: Literal["human", "animal", "unknown"] = "human"
    size: Literal["small", "man", "large"] = "man"

    attack: int | None = None  # without one, it fights by its skills and weapons
    defence: int | None = None  # its Unskilled Melee, if not that of its Strength and Agility
    attacks: int = 1
    attack_name: str = "Attack"
    strikes: bool = True
    armed: bool = True
    worst_wound: Wound | Literal["none"] = "critical"
    called_shot: Literal["hold", "strangle"] | None = None
    chilling: bool = False
    initiative: Literal["rolls", "first", "last"] = "rolls"
    initiative_bonus: int = 0
    lurks: bool = False
    flutters: bool = False
    mindless: bool = False

    poison: int = 0
    disease: int = 0  # per cent
    passes_on: Literal["lycanthropy", "wasting"] | None = None
    drinks_blood: bool = False
    omen: bool = False
    haunts: bool = False

    move: int | None = None  # feet a round; without it, it walks, runs and sprints
    swim: int = 15
    climb: int = 5
    flies: bool = False
    slips: bool = False
    tireless: bool = False
    incorporeal: bool = False
    visibility: Literal["visible", "partly invisible", "invisible"] = "visible"

    woundless: bool = False
    wounded_by: tuple[str, ...] = ()  # kinds of weapon or ammunition that wound it all the same
    slain_by: tuple[str, ...] = ()  # kinds of ammunition that destroy it with any hit
    weak_spot: Part | None = None
    rises: Formula | None = None  # rounds that it lies still at 0 Stamina
    regenerates: Formula | None = None
    steadfast: bool = False
    frail: bool = False
    comes_apart: bool = False
    vanishes: Literal["when slain", "when felled"] | None = None

    fears: tuple[str, ...] = ()
    turned_by: tuple[str, ...] = ()
    hates: tuple[str, ...] = ()
    shuns_sphere: bool = False
    shuns_running_water: bool = False
    perishes_in: tuple[str, ...] = ()
    sleeps_by_day: bool = False
    casts_no_image: bool = False
    rites: tuple[Rite, ...] = ()

    evil_way: int = 0
    disciplines: tuple[str, ...] = ()
    automatic: tuple[str, ...] = ()
    swarm_of: str = ""
    shifts: bool = False
    mortal_shapes: bool = False

    hunts: Literal["nearest", "weakest", "one at a time"] = "nearest"
    flanks: bool = False
    gives_up_at: int = 0  # per cent of its Stamina
    teases: int = 0  # rounds
    feels: str = ""
    says: Mapping[Moment, str] = field(default_factory=dict)


HUMAN = Traits()

# What a creature takes from a shape that it wears; and, if it is mortal in it, what else.
_BLOWS = ("attack", "attacks", "attack_name", "strikes", "armed", "worst_wound", "called_shot")
_TOUCH = ("chilling", "lurks", "flutters", "poison", "disease", "passes_on")
_BODY = ("defence", "size", "move", "swim", "climb", "flies", "incorporeal", "visibility")
_HARDINESS = ("woundless", "wounded_by", "slain_by", "regenerates", "steadfast")


@frozen
class Shape:
    id: str
    name: str
    abilities: Abilities
    traits: Traits

    def wearing(self, other: "Shape", *, mortal: bool) -> "Shape":
        """Return this one in another's shape. If `mortal`, it takes that shape's defences too."""
        taken = (*_BLOWS, *_TOUCH, *_BODY, *(_HARDINESS if mortal else ()))
        traits = replace(self.traits, **{name: getattr(other.traits, name) for name in taken})
        return replace(other, traits=replace(traits, says={}) if mortal else traits)
