"""Each creature is destroyed by the book's method, and by no other."""

from random import Random

import pytest

from tests.systems.chill.bestiary.hunt import NOON, SLOW, SUNRISE, THINGS, against
from tests.systems.chill.fight.table import WIN

HEROES = {
    "abilities": {"strength": 120, "agility": 120, "dexterity": 120, "stamina": 150},
    "weapons": ["shotgun"],
}
# It stays, and does no harm, so that they can try everything on it.
HARMLESS = SLOW | {"strikes": True, "attack": 1, "attacks": 1, "gives_up_at": 0, "disciplines": []}
HARMLESS |= {"automatic": [], "omen": False, "passes_on": "lycanthropy"}
PLACES = ["lair", "embalming place", "sea", "running water", "sunlight", "fire"]
# The things and places that its own method needs.
METHODS = {
    "mummy": ["scroll"],
    "werewolf": ["bullets"],
    "lycanthrope": ["bullets"],
    "loup-du-mal": ["bullets", "blood"],
    "animated-corpse": ["gun"],
    "zombie": ["salt", "sea"],
    "banshee": [],
    "fetch": [],
    "ghost": ["anchor"],
    "hate": [],
    "changeling": [],
    "vampire": ["stake", "sunlight", "running water"],
}
EVERYONE = " ".join(METHODS)
_NO_HARM = ("flee", "all-run", "auto", "auto-round", "move", "back", "rest", "stay-away")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("id", METHODS)
def test_nothing_else_destroys_it(hunt, id, seed):
    things = " ".join(each for each in THINGS if each not in METHODS[id])
    go = against(id, setting=[each for each in PLACES[seed:] if each not in METHODS[id]])
    keys = {"has": things, "knows": EVERYONE, "clock": SUNRISE, "seed": seed}
    table, rng, hits = hunt(HEROES, creatures={id: HARMLESS}, go=go, **keys), Random(seed), 0
    for _ in range(90):
        choices = [each for each in table.options if each not in _NO_HARM] or table.options
        table.play(rng.choice(choices) if table.world.fight else "go", exact=False)
        hits += sum(each.passed for each in table.by("ann")) + table.said("cannot miss")
    assert table.world.destroyed == ()
    assert hits >= 3


ENVOY = {"skills": {"revolver": "master"}, "abilities": {"strength": 80, "agility": 80}}
CURTAIN = {"curtain": {"text": "Tear it down", "brings": "sunlight", "ends": False}}


@pytest.mark.parametrize(
    ("id", "has", "keys"),
    [
        ("ghoul", "gun", {}),
        ("mummy", "scroll", {"setting": "embalming place", "away": True, "clock": SUNRISE}),
        ("werewolf", "gun bullets", {"distance": 500}),
        ("lycanthrope", "gun bullets", {"distance": 500}),
        ("animated-corpse", "gun", {}),
        ("zombie", "salt needle", {}),
        ("zombie", "", {"setting": "sea"}),
        ("ghost", "anchor", {}),
        ("vampire", "stake axe garlic", {"setting": "lair", "clock": NOON}),
        ("vampire", "", {"setting": "lair", "clock": NOON, "goals": CURTAIN}),
        ("vampire", "", {"setting": ["lair", "running water"], "clock": NOON}),
    ],
)
def test_auto_play_with_the_things_and_the_lore_mostly_destroys_it(hunt, id, has, keys):
    keys = {"distance": 20, **keys}
    when = {"clock": keys.pop("clock")} if "clock" in keys else {}
    party = {"others": {"bob": ENVOY | {"weapons": ["revolver", "axe"]}, "cy": ENVOY}, "has": has}
    fates = [
        hunt(ENVOY, knows=id, seed=seed, go=against(id, **keys), **party, **when)
        .play("go", exact=False)
        .auto()
        .world.destroyed
        for seed in range(5)
    ]
    assert fates.count((id,)) >= 3


def test_auto_play_uses_the_blood_if_it_is_quicker_than_the_loup_du_mals_influence(hunt):
    table = hunt(has="blood", go=against("loup-du-mal")).play("go")
    assert table.play("auto", dice=[*WIN, 57]).world.destroyed == ("loup-du-mal",)


def test_auto_play_destroys_a_changeling_in_its_grave(hunt):
    deeds = {"touch": {"prey": "changeling"}, "go": against("changeling", setting="lair")}
    table = hunt(has="gun", **deeds).play("touch", "2d", "go", exact=False)
    assert (table.auto().world.destroyed, table.kinds()) == (("changeling",), [])


def test_auto_play_wastes_no_shot_on_what_it_knows_has_no_body(hunt):
    table = hunt(has="gun", knows="ghost", go=against("ghost")).play("go").auto()
    assert (table.game.node, table.said("shoots")) == ("fled", False)
