"""Every kind of step, set up for Ada, and what is read off it when nothing is wrong with her.

Ada has 60 in each ability but Dexterity, which is 65. A Student adds 15 to a skill's average.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import tomli_w

from gravelight.core.events import Check, Note, Paragraph
from gravelight.story.clock import DAY, HOUR
from gravelight.systems.chill.catalog import DISCIPLINES

NO = "no"  # she does not do it
MINUTE, START = 60, 12 * HOUR


class Seen(NamedTuple):
    events: list
    game: object

    @property
    def world(self):
        return self.game.position.state.world


def score(seen):
    """The score of her first roll."""
    return next((e.score for e in seen.events if isinstance(e, Check) and e.who == "ada"), NO)


def danger(seen):
    """Whether harm was rolled for her, or dealt her."""
    return score(seen) != NO or bool(seen.world.party[0].body.wounds)


def reacts(seen):
    return any(isinstance(each, Check) and each.who != "ada" for each in seen.events)


def minutes(seen):
    return (seen.game.position.state.clock - START) // MINUTE or NO


def said(seen):
    """What the step's `say` came to."""
    texts = [each.text for each in seen.events if isinstance(each, Paragraph)]
    return next((int(each) if each.isdigit() else each for each in texts if each != "."), NO)


def noted(words):
    return lambda seen: any(isinstance(e, Note) and words in e.text for e in seen.events) or NO


def _order(seen, id):
    prompt = seen.game.prompt
    offered = prompt.options if prompt and prompt.text == "Ada" else ()
    return next((each.detail for each in offered if each.id == id), "")


def punch(seen):
    """The chance that a fight offers her."""
    return int(found[1]) if (found := re.match(r"hit (\d+)%", _order(seen, "boxing"))) else NO


def shot(seen):
    """Her score in the shot that a fight offers her, before range, drawing and movement."""
    working = _order(seen, "shoot-revolver").rpartition("·")[2].replace("−", "-")
    terms = re.findall(r"([-+]?\d+)(?!\d| drawing| point blank| target)", working)
    return sum(map(int, terms)) if terms else NO


def defence(seen):
    """The column in which the brute's first blow at her is read."""
    game, events = seen.game, list(seen.events)
    if game.prompt and game.prompt.text == "Ada":
        events += game.answer("other") + game.answer("rest")
    if any(isinstance(each, Note) and "cannot miss" in each.text for each in events):
        return NO
    blows = (e for e in events if isinstance(e, Check) and e.who == "brute")
    return next((each.reading.index for each in blows), NO)


def asked_a_speed(seen):
    return seen.game.prompt.options[0].id.isdigit() or NO


class Probe(NamedTuple):
    steps: list
    read: Callable
    usual: object
    acts: bool = True  # it takes someone who can act


def acts(step, usual, read=score, before=()):
    return Probe([*before, step], read, usual)


def befalls(step, usual=True, read=danger, before=()):
    return Probe([*before, step], read, usual, acts=False)


def sets(step, expression, usual, before=()):
    return Probe([*before, step, {"say": f"{{{expression}}}"}], said, usual, acts=False)


def branch(step, outcome, usual=True, **keys):
    step = {**step, "on": {outcome: [{"say": outcome}]}}
    return Probe([step], lambda seen: said(seen) == outcome or NO, usual, **keys)


def check(id, usual, **keys):
    return acts({"check": id, "who": "ada", **keys}, usual)


def use(skill, usual, **keys):
    return acts({"use": skill, "who": "ada", **keys}, usual)


def appeal(keyword, whom="clerk"):
    return acts({keyword: whom, "who": "ada"}, 75)  # Modeling stands in for Personality


def fight(foe, read, usual, acts=True):
    step = {"fight": {"foes": foe, "fear": False, "surprise": False, "distance": 5}}
    return Probe([step], read, usual, acts)


def travel(by, miles, usual):
    return befalls({"travel": {"by": by, "miles": miles}}, usual, minutes)


PROBES = {
    # Checks.
    "strength": check("strength", 60),
    "dexterity": check("dexterity", 65),
    "agility": check("agility", 60),
    "personality": check("personality", 60),
    "perception": check("perception", 60),
    "luck": check("luck", 60),
    "stamina": check("stamina", 60),
    "sense": check("sense-unknown", 12),
    "revolver": check("revolver", 80),
    "unskilled rifle": check("rifle", 65),
    "boxing": check("boxing", 75),
    "unskilled melee": check("unskilled-melee", 60),
    "check investigation": check("investigation", 75),
    "check hypnotism": check("hypnotism", 75),
    "lift 300 pounds": check("strength", 60, pounds=300),
    "actor.strength": sets({"say": "."}, "actor.strength", 60),
    "actor.perception": sets({"say": "."}, "actor.perception", 60),
    "fear": acts({"fear": 3}, 60),
    "art": acts({"art": "mental-shield", "who": "ada"}, 60),
    # Fights.
    "punch": fight("dummy", punch, 75),
    "shoot": fight("dummy", shot, 80),
    "defend": fight("brute", defence, 4, acts=False),
    # Casework.
    "inquire": acts({"inquire": "case", "skill": "history", "who": "ada"}, 75),
    "research": acts({"research": "case", "skill": "history", "who": "ada"}, 75),
    "investigate": acts({"investigate": "case", "skill": "investigation", "who": "ada"}, 75),
    "interview": acts({"investigate": "case", "skill": "journalism", "who": "ada"}, 75),
    "track": use("tracking", 75, upon="case"),
    "photograph": use("photography", 78, upon="case"),
    "act a part": use("acting", 75, upon="case"),
    "pick a lock": use("lockpicking", 78, upon="case"),
    "disguise": use("disguise", 78, upon="case"),
    "discover": sets({"discover": "clue"}, "1 if found('clue') else 0", 1),
    "rely_on": befalls({"rely_on": "case"}, True, noted("nothing to rely on")),
    "discard": sets({"discard": "case"}, "1 if holds('case') else 0", 0),
    # Her Running is 75, in column 5, so she runs at 5 mph.
    "run": acts({"run_miles": 1, "who": "ada"}, 12, minutes),
    "swim": acts({"swim_miles": 1, "who": "ada"}, 30, minutes),
    # People and animals.
    **{each: appeal(each) for each in ("request", "favour", "enlist", "lie", "persuade")},
    **{each: appeal(each) for each in ("threaten", "charm")},
    "befriend": appeal("befriend", "ally"),
    "parley": acts({"parley": "dummy", "who": "ada"}, 55),  # -20 with a creature
    "bribe": branch({"bribe": "crook", "sum": 1000}, "success"),
    "convince": acts({"convince": "ally"}, True, noted("knows that the Unknown is real")),
    "recruit": acts({"recruit": "ally"}, True, noted("joins S.A.V.E.")),
    "meet": befalls({"meet": "ally"}, True, noted("The ally")),
    "attitude": befalls({"attitude": {"clerk": "hostile"}}, True, noted("The clerk")),
    "situation": befalls({"situation": "clerk"}, True, reacts),
    "arrest": befalls({"arrest": "ada"}, True, noted("is arrested")),
    "aid": befalls({"aid": "equipment"}, DAY // MINUTE, minutes),
    "breach": befalls({"breach": "duty", "who": "ada"}, True, noted("is warned")),
    "spook": befalls({"spook": "horse"}, True, reacts),
    "calm": acts({"calm": "horse", "who": "ada"}, 60),
    "settle": befalls({"settle": "horse"}, True, noted("is calm")),
    # Journeys: 3 mph on foot, 5 on a horse, 50 by car, and 100 by small plane.
    "walk": travel("foot", 1, 20),
    "ride": travel("horse", 1, 12),
    "go by car": travel("car", 5, 6),
    "fly": travel("small-plane", 10, 6),
    "drive at 70": acts({"drive": {"mph": 70}}, 63),
    "drive at 30": befalls({"drive": {"mph": 30}}, NO, score),  # a safe speed takes no check
    "chase": acts({"chase": {"party": "flees", "mph": 50}}, True, asked_a_speed),
    "visibility": sets({"say": "."}, "air.visibility", 5280),
    "weather": sets({"weather": "cloudy"}, "air.weather", "cloudy"),
    "terrain": sets({"terrain": "clear"}, "1 if party.outdoors else 0", 1),
    "light": befalls({"light": 30}, 30, lambda s: s.world.surroundings.light),
    "temperature": sets({"temperature": 70}, "air.temperature", 70),
    "vigil": befalls({"vigil": "1m"}, 1, minutes),
    "exposure": befalls({"exposure": "1m"}, 1, minutes),
    "sleep": befalls({"sleep": "1m"}, 1, minutes),
    "doctor": befalls({"doctor": 90}, 90, lambda s: s.world.surroundings.doctor),
    "bed_rest": befalls({"bed_rest": "1m"}, 1, minutes),
    # Harm, which falls on the fit and the helpless alike.
    "crash": befalls({"crash": 30}),
    "fall": befalls({"fall": 30, "who": "ada"}),
    "fire": befalls({"fire": 1, "who": "ada"}),
    "smoke": befalls({"smoke": 1}),
    "catastrophe": befalls({"catastrophe": 50}),
    "poison": befalls({"poison": 1, "who": "ada"}, 60, score),
    "disease": befalls({"disease": 100, "incubation": "0s", "who": "ada"}, 60, score),
    "hurt": befalls({"hurt": {"wound": "light"}, "who": "ada"}),
    "kill": befalls({"kill": "ada"}, True, lambda seen: not seen.world.party[0].alive),
    "prey": befalls({"prey": "mamba", "who": "ada"}, 60, score),
    "a distortion": sets({"evil_way": "blind", "sure": True}, "1 if suffers('blind') else 0", 1),
    "a subjection": branch({"evil_way": "hound", "sure": True}, "success", acts=False),
    "spring": sets(
        {"spring": "trap"},
        "1 if witnessed('create-a-feast') else 0",
        1,
        before=[{"evil_way": "create-a-feast", "sure": True, "trigger": "trap"}],
    ),
    "dispel": sets({"dispel": "quiet"}, "stage('quiet')", 0),
    # Help, and keeping the books.
    "treat": acts({"treat": "wounds"}, True, noted("binds"), [{"hurt": {"wound": "heavy"}}]),
    "restore": sets({"restore": "willpower", "who": "ada"}, "actor.willpower", 60),
    "cure": sets({"cure": "blind", "who": "ada"}, "1 if suffers('blind') else 0", 0),
    "dolmen": branch({"dolmen": "true"}, "success", acts=False),
    "sacrifice": sets({"sacrifice": "ada"}, "party.dead", 0),
    "learn": befalls({"learn": "ghoul"}, True, lambda seen: bool(seen.game.bestiary())),
    "defeat": sets({"defeat": "ghoul"}, "1 if destroyed('ghoul') else 0", 1),
    "award": befalls(
        {"award": 60, "earned_by": "x"}, 60, lambda seen: seen.world.awards[-1].points
    ),
    "ammo": befalls(
        {"ammo": {"revolver": 2}, "who": "ada"},
        2,
        lambda seen: seen.world.party[0].loaded.get("revolver", NO),
    ),
    "insight": befalls({"insight": 5, "who": "ada"}, True, noted("earns 5")),
}

_SKILLS = "revolver boxing history investigation journalism tracking photography acting"
_SKILLS += " lockpicking disguise hypnotism modeling long-distance-running"
_ABILITIES = dict.fromkeys(("STR", "AGL", "PER", "PCN", "WPR", "LUCK", "STA"), 60) | {"DEX": 65}
_FOE = {"abilities": _ABILITIES, "attack": 60, "initiative": "last", "nature": "unknown"}


def story(causes):
    """A choice for each probe and each of `causes`, at a node that is costly to show."""
    lists = {name: probe.steps for name, probe in PROBES.items()} | causes
    return tomli_w.dumps(
        {
            "clock": "1984-10-01 12:00",
            "characters": {
                "ada": {
                    "name": "Ada",
                    "abilities": _ABILITIES,
                    "skills": dict.fromkeys(_SKILLS.split(), "student"),
                    "weapons": ["revolver"],
                    "art": ["mental-shield"],
                },
                "bo": {"name": "Bo", "abilities": _ABILITIES, "art": list(DISCIPLINES)},
            },
            "creatures": {
                "dummy": {**_FOE, "name": "Dummy", "strikes": False},
                "brute": {**_FOE, "name": "Brute", "initiative": "first"},
            },
            "people": {
                "clerk": {"name": "Clerk", "short_name": "the clerk", "attitude": "neutral"},
                "crook": {"name": "Crook", "attitude": "neutral", "dishonest": 100},
                "ally": {
                    "name": "Ally",
                    "short_name": "the ally",
                    "attitude": "friendly",
                    "believes": True,
                },
            },
            "subjects": {"case": {"title": "The case", "miles": 1}},
            "facts": {"clue": {"subject": "case", "text": "."}},
            "nodes": {
                "start": {"text": ".", "choices": [{"text": "On", "goto": "menu"}]},
                "menu": {
                    "text": ".",
                    "choices": [
                        {"id": choice_id(name), "text": name, "do": steps}
                        for name, steps in lists.items()
                    ],
                },
            },
        }
    )


def choice_id(name):
    return re.sub(r"\W", "-", name).replace("_", "-").lower()
