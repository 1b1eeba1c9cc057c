"""What can be wrong with someone besides wounds, and how much of them each such thing stops."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Literal

from gravelight.core.frozen import frozen
from gravelight.systems.chill.rules.traits import Shape

WEARS_OFF = "It wears off."
FREE, FEET, DEEDS, SENSES = range(4)  # how much of someone a condition stops


@frozen
class Condition:
    kind: str
    by: str = ""  # the entry of the creature behind it
    until: int | None = None  # when it ends
    due: int | None = None  # when it next takes its course
    degree: str = ""
    count: int = 0  # a tally of the kind's own: days ill, Stamina drained, cures so far
    mark: int | None = None  # a moment of the kind's own: the last cure, a full moon
    helper: str = ""  # who is curing it
    haunting: int = 0  # the Evil Way score of a creature that comes back to it every night
    shape: Shape | None = None
    fleeting: bool = False  # part of a scene, and over too soon for its end to be news


@frozen
class Kind:
    label: str  # empty for what the envoys cannot know
    effect: str
    cure: str = WEARS_OFF
    stops: int = FREE
    wild: bool = False  # they are not their own master
    way: Literal["", "distortion", "subjection"] = ""
    ends_on: Literal["", "fall", "destruction"] = ""  # of the creature behind it
    no_rest: bool = False
    no_sleep: bool = False


_subjection = partial(Kind, way="subjection", ends_on="fall")
_distortion = partial(Kind, way="distortion", ends_on="fall")
_ANTIDOTE = "A doctor's antidote, or Restore Stamina."
_DOLMEN = "Topple the right dolmen, with something of theirs to hand."

KINDS: Mapping[str, Kind] = {
    "napping": Kind("asleep", "Has nodded off.", "A shake will do it.", SENSES),
    "dozing": _subjection("asleep", "Senseless.", "A shake will do it.", SENSES),
    "asleep": _subjection("asleep", "Senseless; no shaking helps.", stops=SENSES, no_sleep=True),
    "deathlike": _subjection("as if dead", "No breath and no pulse.", stops=SENSES),
    "drowsy": _subjection("heavy-eyed", "The party loses every initiative."),
    "halted": _subjection("halted", "Cannot act, and every blow is a C.", stops=DEEDS),
    "rooted": _subjection("rooted", "Cannot move.", stops=FEET),
    "petrified": _subjection("petrified", "Cannot act, and defends in column 1.", stops=DEEDS),
    "routed": _subjection("routed", "Can only run.", wild=True),
    "fainted": _subjection("in a faint", "Senseless.", stops=SENSES),
    "terror": _subjection("in terror", "Loses 2 Willpower a round."),
    "slowed": _subjection("slowed", "Moves and attacks at a half or a third of the pace."),
    "timeless": _subjection("out of time", "Cannot act.", stops=DEEDS),
    "amnesia": Kind("", "Has lost a stretch of memory, and does not know it.", "None."),
    "evil-eye": _subjection(
        "evil eye",
        "−10 to attack. Loses 1d10 Stamina and Willpower an hour, and regains neither.",
        "Restore Stamina, or destroy what cast it. A doctor can stop the drain.",
        ends_on="destruction",
        no_rest=True,
        no_sleep=True,
    ),
    "hounded": _subjection(
        "hounded",
        "Something always knows where they are, and is coming.",
        "Mental Shield twice in 24 hours, or destroy what follows.",
        ends_on="destruction",
    ),
    "influenced": _subjection(
        "influenced",
        "Another will is at work in theirs.",
        "Restore Willpower from one restorer, three days running; or destroy what holds them.",
        ends_on="destruction",
    ),
    "keened": _subjection("keened for", "A trance is coming.", "Mental Shield, in time."),
    "entranced": Kind("as if dead", "Fighting for their life, somewhere else.", stops=SENSES),
    "rapt": Kind("rapt", "The life has been carried off; the body keeps.", _DOLMEN, SENSES),
    "nightmares": Kind("nightmares", "Sleep restores no Willpower.", no_sleep=True),
    "mad": Kind("raving", "Attacks whoever is nearest.", wild=True),
    "raging": Kind("raging", "Attacks the nearest companion.", "One outburst.", wild=True),
    "blind": Kind(
        "blind",
        "Moving, fighting and Perception are cut to a fifth.",
        "Restore Stamina twice; or a Luck check, once a minute, for 1 Luck each.",
        way="distortion",
    ),
    "blurred": _distortion("reeling", "−25 to Perception, Dexterity, Agility and their skills."),
    "swarmed": _distortion("swarmed", "−40 to everything they try."),
    "enormous": _distortion("enormous", "Three times the size, and too big for any door."),
    "flying": _distortion("flying", "Flies."),
    "invisible": _distortion("invisible", "−40 to hit it; −10 if it carries anything."),
    "manifest": _distortion("", "Can be seen."),
    "changed": _distortion("", "Wears another shape."),
    "shamming": Kind("", "Seems dead.", stops=SENSES),
    "between": Kind("", "Has left one place, and not reached the next.", stops=DEEDS),
    "banished": Kind("", "Has been thrown back into the Unknown."),
    "scarred": Kind("scarred", "Marked for life by the Evil Way.", "None."),
    "poisoned": Kind("poisoned", "The venom has yet to take hold.", _ANTIDOTE),
    "sick": Kind("violently ill", "Helpless.", f"Time. {_ANTIDOTE}", SENSES),
    "dying": Kind("dying of poison", "Helpless, with minutes at most.", _ANTIDOTE, SENSES),
    "incubating": Kind("", "A disease that has yet to show.", "None."),
    "diseased": Kind(
        "fevered",
        "Each day, loses 1d10 Stamina, and 5 from Strength, Agility and melee.",
        "A doctor's treatment, then bed until healed.",
    ),
    "ailing": Kind("ailing", "Wounds do not mend.", "Time; a doctor halves it."),
    "off-colour": Kind("off colour", "Aches, and nothing worse."),
    "lycanthropy": Kind("bitten", "The full moon will change them.", "None is known."),
    "changing": Kind("changing", "Helpless with the pain of it.", stops=SENSES),
    "wolf-form": Kind("a beast", "May turn on the party.", "Dawn.", wild=True),
    "touched": Kind("", "The wasting has yet to begin.", ends_on="destruction"),
    "wasting": Kind(
        "wasting",
        "Loses 1d10 Stamina a day, and nothing brings it back.",
        "Destroy the thing in its grave.",
        ends_on="destruction",
    ),
    "doomed": Kind("doomed", "Death will try for them within a day.", "Live through it."),
    "rising": Kind("", "Will not stay dead.", "None."),
    "risen": Kind("risen", "Has become what killed them.", "None."),
    "burning": Kind("burning", "Takes a medium wound each round."),
    "pinned": Kind("pinned", "Cannot stir.", "None.", SENSES),
    "dormant": Kind("dormant", "Lies like a corpse.", stops=SENSES),
    "perishing": Kind("smoking", "A minute of this will destroy it."),
    "steadied": Kind("hypnotised", "Acts as if unafraid: no cold feet."),
    "keen-eyed": Kind("keen-eyed", "+10 Perception."),
    "shielded": Kind("shielded", "No Subjection has any hold."),
    "warded": Kind("warded", "No attack or discipline can reach them."),
    "dreaming": Kind("", "Works through the night, and regains no Willpower.", no_sleep=True),
}

# What a story can ask after or cure, each with all the kinds that are stages of it.
AILMENTS: Mapping[str, tuple[str, ...]] = {
    "poison": ("poisoned", "sick", "dying"),
    "disease": ("incubating", "diseased", "ailing", "off-colour"),
    "lycanthropy": ("lycanthropy", "changing", "wolf-form"),
    "wasting": ("touched", "wasting"),
    "trance": ("keened", "entranced"),
    "asleep": ("dozing", "asleep", "napping"),
    "terror": ("terror", "rooted", "petrified", "routed", "fainted"),
    **{kind: (kind,) for kind in ("amnesia", "blind", "blurred", "deathlike", "doomed", "drowsy")},
    **{
        kind: (kind,) for kind in ("enormous", "evil-eye", "halted", "hounded", "influenced", "mad")
    },
    **{kind: (kind,) for kind in ("nightmares", "rapt", "scarred", "swarmed", "wolf-form")},
}


def in_force(conditions: Collection[Condition]) -> dict[str, Condition]:
    """Return those in effect, by kind. A Sphere suspends disciplines; a Shield, Subjections."""
    held = {each.kind: each for each in conditions}
    if "warded" in held:
        return {kind: each for kind, each in held.items() if not KINDS[kind].way}
    if "shielded" in held:
        return {kind: each for kind, each in held.items() if KINDS[kind].way != "subjection"}
    return held
