"""Every condition and discipline against every kind of step.

A row lists the probes that come out differently, by the rulebook. All the others must come out as
they do for someone with nothing wrong.
"""

import pytest

from gravelight import Game, load_adventure
from gravelight.core.events import Check, Paragraph
from gravelight.core.frozen import replace
from gravelight.engine.state import Frame
from gravelight.story.clock import HOUR
from gravelight.systems.chill.all_chapters import CHAPTERS
from gravelight.systems.chill.catalog import DISCIPLINES, EVIL_WAY, SKILLS
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.conditions import KINDS
from gravelight.systems.chill.rules.people.state import Fright
from tests.conftest import HEADER
from tests.systems.chill.conditions.probes import NO, PROBES, START, Seen, choice_id, score, story


def each(value, *probes):
    return dict.fromkeys(probes, value)


def by(amount, *probes):
    return {name: PROBES[name].usual + amount for name in probes}


def a_fifth(*probes):
    return {name: PROBES[name].usual // 5 for name in probes}


MELEE = ("boxing", "unskilled melee", "punch")
MISSILES = ("revolver", "unskilled rifle", "shoot")
SEARCHES = ("perception", "check investigation", "investigate", "track")
ON_PERCEPTION = (*SEARCHES, "check hypnotism", "inquire", "research", "photograph", "act a part")
ON_PERCEPTION += ("pick a lock", "drive at 70", "actor.perception")
APPEALS = ("request", "favour", "enlist", "lie", "persuade", "threaten", "charm", "befriend")
APPEALS += ("parley",)
SPEECH = (*APPEALS, "bribe", "convince", "recruit", "interview", "act a part", "check hypnotism")
ACTIONS = [name for name, probe in PROBES.items() if probe.acts and probe.read is score]
ACTIONS = [name for name in ACTIONS if name not in ("luck", "stamina", "fear")]

SAME = {}
OUT_OF_IT = each(NO, *(name for name, probe in PROBES.items() if probe.acts))
# A walk waits for the ten hours that it lasts here. Any blow is a C, with no roll.
HELPLESS = OUT_OF_IT | {"defend": NO, "walk": 620}
FROZEN = HELPLESS | {"defend": 1}
WILD = OUT_OF_IT | {"walk": 620}
BLIND = a_fifth(*ON_PERCEPTION, *MELEE, *MISSILES, "sense") | {"defend": 1}
BLIND |= {"run": 60, "swim": 150, "walk": 100}
BLURRED = by(-25, *ON_PERCEPTION, *MELEE, *MISSILES, "dexterity", "agility", "disguise")
BLURRED |= {"sense": 7, "defend": 3}
SWARMED = by(-40, *ACTIONS, "punch", "shoot")
EVIL_EYE = by(-10, *MELEE, *MISSILES)
DROWSY = by(-10, *MISSILES)
ROOTED = each(NO, "agility", "track", "run", "swim", "calm")
SHIELDED = {"a subjection": NO}
WARDED = SHIELDED | {"a distortion": 0, "prey": NO, "defend": NO}
KEEN_EYED = {"perception": 70, "actor.perception": 70, "sense": 14}
# Of two days' standing: 50 Strength lifts 250 pounds, and Unskilled Melee 50 is still column 4.
FEVERED = by(-10, *MELEE, "strength", "agility", "actor.strength") | {"lift 300 pounds": NO}
HALF_SPEED = {"run": 24, "swim": 60, "walk": 40}
IN_THE_DARK = by(-40, *SEARCHES) | {"visibility": 5}

CONDITIONS = {
    "napping": HELPLESS | {name: PROBES[name].usual for name in ("punch", "shoot", "defend")},
    **each(HELPLESS, "dozing", "asleep", "deathlike", "fainted", "entranced", "rapt", "sick"),
    **each(HELPLESS, "dying", "changing", "pinned", "dormant", "shamming", "halted"),
    **each(FROZEN, "petrified", "timeless"),
    "between": WILD,
    **each(WILD, "mad", "raging"),
    "routed": WILD | {"defend": 1},
    "wolf-form": WILD | {"punch": 75, "ammo": NO},  # with no one to turn on, it fights for her
    "incubating": {"disease": NO},
    "drowsy": DROWSY,
    "rooted": ROOTED,
    "slowed": HALF_SPEED,
    "evil-eye": EVIL_EYE,
    "blind": BLIND,
    "blurred": BLURRED,
    "swarmed": SWARMED,
    "diseased": FEVERED | {"disease": NO},
    "keen-eyed": KEEN_EYED,
    "shielded": SHIELDED,
    "warded": WARDED,
    # These work through the passing of time, or on others, or only on the story.
    **each(SAME, "terror", "amnesia", "hounded", "influenced", "keened", "nightmares", "enormous"),
    **each(SAME, "flying", "invisible", "manifest", "changed", "banished", "scarred", "poisoned"),
    **each(SAME, "ailing", "off-colour", "lycanthropy", "touched", "wasting"),
    **each(SAME, "doomed", "rising", "risen", "burning", "perishing", "dreaming", "steadied"),
}

COLD_FEET = each(NO, *SEARCHES, "interview", *MELEE, *MISSILES) | {"fear": 19}
STATES = {
    "well": ({}, SAME),
    "cold feet": ({"willpower": 19}, COLD_FEET),
    "no Willpower": ({"willpower": 0}, OUT_OF_IT | {"fear": 0}),
    "awake for a day": ({"awake_for": 24 * HOUR}, DROWSY),
}


def cast(expected, roll=None, **keys):
    """A sure use, with its first roll. Every die after that shows a 1."""
    return keys, [roll or 1, *[1] * 30], expected


L, M, H, C = 99, 89, 49, 4  # a Subjection's roll, in the column of her Willpower
LIGHTLY_WOUNDED = each(58, "stamina", "poison", "disease", "prey")  # 1d10 × 2
FOR_A_MOMENT = {"walk": 20}
# Heavy rain doubles a journey by land, and a dense fog makes it four times as long. Both ground
# aircraft: for the ten hours, and the three minutes that they hold after that.
HURRICANE = {"walk": 40, "ride": 24, "go by car": 12, "fly": 609, "visibility": 45}
DENSE_FOG = {"walk": 80, "ride": 48, "go by car": 24, "fly": 609, "drive at 30": 63}
# An action needs an Agility check of 60 too.
QUAKE = {name: PROBES[name].usual * 60 // 100 for name in ACTIONS if name not in (*APPEALS, "art")}
QUAKE = {name: QUAKE[name] for name in QUAKE.keys() - {"perception", "calm", "drive at 70"}}
LONG = {"lasts": "10h"}
WORDS = {"words": "Go."}
WAYS = {
    "appear-dead-other": cast(HELPLESS | {"walk": 2 * 60 + 20}, C),
    "blind": cast(BLIND),
    "blur-vision": cast(BLURRED, **LONG),
    "change-the-weather": cast(HURRICANE, outdoors=True, **LONG),
    "chill": cast(FROZEN | FOR_A_MOMENT | LIGHTLY_WOUNDED | {"stamina": NO}, L),
    "darken": cast(IN_THE_DARK | {"photograph": NO}, **LONG),
    "evil-eye": cast(EVIL_EYE, L),
    "halt": cast(HELPLESS | FOR_A_MOMENT, M),
    "haywire": cast(
        each(NO, "photograph", "drive at 70", "chase") | each(606, "go by car", "fly"), **LONG
    ),
    "quiet": cast(each(NO, *SPEECH), **LONG),
    "shake-the-earth": cast(QUAKE, stages=3, **LONG),
    "sleep": cast(HELPLESS | {"walk": 8 * 60 + 20}, C),
    "swarm": cast(SWARMED),
    "terrorize": cast(FROZEN | FOR_A_MOMENT, H),
    "time-stop": cast(HALF_SPEED, L, **LONG),
    "wave-of-fog": cast(IN_THE_DARK | DENSE_FOG, **LONG),
    "wound": cast(LIGHTLY_WOUNDED, L),
    "white-heat": cast(each(NO, "shoot", "ammo")),  # her revolver melts
    "lightning-call": cast(SAME, 50),
    "change-temperature": cast({"temperature": 69}),
    "change-self": cast(SAME, shape="wolf"),
    **each(cast(SAME, **WORDS), "contact-the-living", "throw-voice", "write"),
    **each(cast(SAME, L), "hound", "influence", "steal-memory"),
    "steal-life-force": cast(SAME, L),
    "raise-wind": cast(SAME, stages=3),
    **each(cast(SAME), "animation-of-the-dead", "appear-dead-self"),
    **each(cast(SAME), "create-a-feast", "enormity", "flight", "ghostly-lights", "gnarl"),
    **each(cast(SAME), "invisibility", "manifestation", "purified-shell"),
    **each(cast(SAME), "putrified-shell", "second-light", "telekinesis", "teleport"),
    **each(cast(SAME), "total-illusion"),
}
ARTS = {
    "mental-shield": SHIELDED,
    "sphere-of-protection": WARDED,
    "raise-perception": KEEN_EYED,
    **each(SAME, "telepathic-sending", "telepathic-empathy", "prescient-dream"),
    **each(SAME, "restore-stamina", "restore-willpower", "feat-of-strength"),
}
HINDERING = ("blind", "blurred", "swarmed", "diseased", "evil-eye", "rooted", "cold feet", "drowsy")
DETAILS = {"count": 2, "mark": 0, "degree": "M", "helper": "ada"}
CAST = "The cause is done."


@pytest.fixture(scope="module")
def well(tmp_path_factory):
    causes = {
        f"way {id}": [{"evil_way": id, "sure": True, **keys}, {"say": CAST}]
        for id, (keys, _, _) in WAYS.items()
    }
    causes["way change-the-weather"].insert(0, {"terrain": "clear"})
    causes |= {f"art {id}": [{"art": id, "who": "bo"}] for id in ARTS}
    path = tmp_path_factory.mktemp("table") / "adventure.toml"
    path.write_text(HEADER.format("chill") + story(causes), encoding="utf-8")
    game = Game.start(load_adventure(path), ["ada"], seed=1)
    world = game.position.state.world
    skittish = replace(world.society, animals={"horse": Fright(level=1, master="ada")})
    game.alter(world=replace(world, society=skittish))
    return game


def with_ada(game, change):
    world = game.position.state.world
    return replace(world, party=(change(world.party[0]),))


def frame(name):
    return Frame(f"choices/menu/{choice_id(name)}")


def probe(game, name, *causes, **changes):
    """Run the causes and then the probe, with no time between them for anything to wear off."""
    game = game.copy()
    events = list(game.alter(frames=(frame(name), *map(frame, causes)), **changes))
    if game.prompt and "can spend Willpower" in game.prompt.text:
        events += game.answer("0")
    ends = [at for at, e in enumerate(events) if isinstance(e, Paragraph) and e.text == CAST]
    return PROBES[name].read(Seen(events[max(ends, default=-1) + 1 :], game))


def surprises(game, expected, *causes, **changes):
    """Return each probe that comes out wrong, with what it gave and what it should have."""
    assert expected.keys() <= PROBES.keys()
    results = (
        (name, probe(game, name, *causes, **changes), expected.get(name, PROBES[name].usual))
        for name in PROBES
    )
    return {name: (got, wanted) for name, got, wanted in results if got != wanted}


def afflicted(game, kind):
    return with_ada(game, lambda ada: afflict(ada, kind, until=START + 10 * HOUR, **DETAILS))


@pytest.mark.parametrize("kind", CONDITIONS)
def test_a_condition(well, kind):
    assert not (wrong := surprises(well, CONDITIONS[kind], world=afflicted(well, kind))), str(wrong)


@pytest.mark.parametrize("state", STATES)
def test_a_state_of_mind(well, state):
    changes, expected = STATES[state]
    assert not (
        wrong := surprises(well, expected, world=with_ada(well, lambda e: replace(e, **changes)))
    ), str(wrong)


@pytest.mark.parametrize("id", WAYS)
def test_a_discipline_of_the_evil_way(well, id):
    _, forced, expected = WAYS[id]
    dice = replace(well.position.state.dice, forced=tuple(forced))
    assert not (wrong := surprises(well, expected, f"way {id}", dice=dice)), str(wrong)


@pytest.mark.parametrize("id", ARTS)
def test_a_discipline_of_the_art(well, id):
    """Bo uses it, and leaves her to it. She lacks a point of whatever he restores."""
    game = Game.start(well.adventure, ["ada", "bo"], seed=1, dice=[1, 1, 1])
    ada, bo = game.position.state.world.party
    if id == "restore-stamina":
        ada = replace(ada, body=ada.body.drained(1, by_wound=True))
    if id == "restore-willpower":
        ada = replace(ada, willpower=59)
    game.alter(
        world=replace(game.position.state.world, party=(ada, bo)), frames=(frame(f"art {id}"),)
    )
    assert any(isinstance(each, Check) and each.passed for each in game.answer("0"))
    helped = with_ada(well, lambda _: game.position.state.world.party[0])
    assert not (wrong := surprises(well, ARTS[id], world=helped)), str(wrong)


@pytest.mark.parametrize("cause", [*HINDERING, "way quiet", "way haywire", "way darken"])
def test_a_choice_shows_the_odds_that_it_rolls_and_is_locked_if_it_cannot(well, cause):
    game = well.copy()
    if cause in STATES:
        game.alter(world=with_ada(well, lambda ada: replace(ada, **STATES[cause][0])))
    elif cause in KINDS:
        game.alter(world=afflicted(well, cause))
    else:
        game.alter(frames=(frame(cause),))
    under_it = game.copy()
    game.alter(go_to="menu")
    options = {each.label: each for each in game.prompt.all_options}
    for name in ACTIONS:
        rolled = probe(under_it, name)
        assert bool(options[name].locked) == (rolled == NO), name
        if rolled != NO and name not in (*APPEALS, "calm"):  # those show the odds of a degree
            assert f" {max(0, rolled)}%" in options[name].detail, name


def test_the_combat_skills_are_the_books():
    melee = "boxing wrestling martial-arts blackjack knife longsword club polearm rapier shortsword"
    missiles = "musket antique-pistol automatic-pistol revolver rifle automatic-rifle crossbow"
    missiles += " longbow shortbow thrown-axe boomerang thrown-knife javelin thrown-spear"
    expected = each("melee", *melee.split(), "spear", "two-handed-sword")
    expected |= each("missile", *missiles.split())
    assert {id: skill.combat for id, skill in SKILLS.items() if skill.combat} == expected


def test_nothing_is_missing_from_the_table():
    assert CONDITIONS.keys() == KINDS.keys()
    assert WAYS.keys() == EVIL_WAY.keys()
    assert ARTS.keys() == DISCIPLINES.keys()
    probed = {next(iter(step)) for each in PROBES.values() for step in each.steps}
    assert probed - {"say"} == {keyword for chapter in CHAPTERS for keyword in chapter.steps}
