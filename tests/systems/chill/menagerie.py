"""Adventures that put bots in the way of every creature and every discipline."""

from random import Random

import tomli_w

from gravelight.systems.chill.catalog import BESTIARY, DISCIPLINES, EVIL_WAY

CREATURES = [id for id in BESTIARY if id != "mist"]
SETTINGS = ["outdoors", "lair", "sunlight", "sea", "running water", "embalming place", "fire"]
MAPS = [None, None, ">.@@.+..!!<\n#.@@.#.%!!#", "@@.!\n@@.!", ">@@.~~.!\n#@@....!\n#...~~.<"]
ITEMS = {
    "stake": {},
    "garlic": {},
    "cross": {"counts_as": "silver"},
    "mirror": {},
    "salt": {},
    "needle": {},
    "scroll": {},
    "water": {},
    "anchor": {},
    "antidote": {},
    "martyrs-blood": {"counts_as": "martyr's blood"},
    "torch": {"light": 30, "weapon": "club"},
    "flashlight": {"light": 75},
    "axe": {"weapon": "axe"},
    "gun": {"weapon": "revolver"},
    "bullets": {"ammunition": "silver", "rounds": 6},
}
_FITS = {"shape": {"werewolf", "lycanthrope", "loup-du-mal"}, "away": {"mummy"}}
_PREDATORS = ("rat", "mamba", "spider", "ghoul", "werewolf", "changeling", "fetch")
_SCORES = {"STR": 60, "DEX": 70, "AGL": 60, "PER": 60, "PCN": 70, "WPR": 76, "LUCK": 60, "STA": 76}


def _use(id, rng):
    step = {"evil_way": id}
    if id in ("write", "throw-voice", "contact-the-living"):
        step["words"] = "You should never have come back to this house at all"
    if id == "change-self":
        step |= {"shape": "wolf"}
    if rng.random() < 0.3:
        step |= {"by": "adept", "sure": rng.random() < 0.5}
    return step


def story(foes, seed, disciplines=()):
    """A hub from which to fight `foes` again and again, be preyed on, and let the days go by."""
    rng = Random(seed)
    disciplines = list(disciplines or rng.sample(sorted(EVIL_WAY), 4))
    fight = {"foes": foes, "setting": rng.sample(SETTINGS, rng.randint(0, 3)), "corpses": 2}
    arenas = {}
    if drawn := rng.choice(MAPS):
        fight["arena"], arenas["room"] = (
            "room",
            {"map": drawn, "light": rng.choice(["lit", "dark"])},
        )
    twist = rng.choice([{}, {}, {}, {"shape": "human"}, {"away": True}, {"tease": 2}])
    fight |= {key: on for key, on in twist.items() if key not in _FITS or _FITS[key] & set(foes)}
    fight["goals"] = {"beam": {"text": "Lift the beam", "check": "strength", "ends": False}}
    if rng.random() < 0.3:
        fight["allies"] = rng.choice(["horse", "human"])
    envoys = {
        name: {
            "name": name.title(),
            "abilities": _SCORES,
            "art": rng.sample(sorted(DISCIPLINES), 4),
        }
        | {"skills": {rng.choice(["medicine", "revolver", "boxing"]): "teacher"}}
        for name in ("ann", "bob", "cy")[: rng.randint(1, 3)]
    }
    gifts = [{"give": id, "who": "random"} for id in rng.sample(sorted(ITEMS), rng.randint(2, 12))]
    meeting = {"fight": fight, "on": {"lost": "end"}}
    choices = [
        {"text": "Fight", **meeting},
        {
            "text": "Be preyed on",
            "once": True,
            "prey": foes[0] if foes[0] in _PREDATORS else "vampire",
        },
        {"text": "Look at it", "once": True, "fear": foes[0]},
        {"text": "Read up", "once": True, "learn": foes[0]},
        {"text": "Search", "check": "perception"},
        {"text": "Let an hour go", "time": "1h"},
        {"text": "Let a fortnight go", "time": "15d"},
        {"text": "Topple a dolmen", "once": True, "dolmen": rng.random() < 0.5},
        *({"text": f"Suffer {id}", "once": True, **_use(id, rng)} for id in disciplines),
        {"text": "Go home", "goto": "end"},
    ]
    adept = {"name": "Adept", "abilities": {**_SCORES, "WPR": 150}, "evil_way": 135, "attack": 50}
    adept |= {"attacks": rng.randint(1, 3), "disciplines": disciplines, "shapes": ["wolf", "mist"]}
    adept |= {"gives_up_at": rng.choice([0, 60]), "teases": rng.randint(0, 1), "rolled": True}
    return tomli_w.dumps(
        {
            "party": list(envoys),
            "clock": rng.choice(["1888-10-01 05:50", "1888-10-19 17:00", "1888-10-01 23:00"]),
            "characters": envoys,
            "creatures": {"adept": adept},
            "items": {id: {"name": id, **keys} for id, keys in ITEMS.items()},
            "arenas": arenas,
            "visions": {"far": {"art": "sending", "subject": "Home", "text": "They hear."}},
            "nodes": {
                "start": {"text": "Pack.", "do": [*gifts, meeting], "goto": "hub"},
                "hub": {"text": "Well?", "safe": rng.random() < 0.5, "choices": choices},
                "end": {"text": "Done.", "ending": "other"},
            },
        }
    )
