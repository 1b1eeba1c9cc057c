import pytest

from gravelight.systems.chill.catalog import DISCIPLINES, NAMES, SKILLS
from gravelight.systems.chill.rules.abilities import Abilities, Skill

ENVOYS = {
    "paul-wysocki": ({"martial-arts", "outdoor-survival"}, ()),
    "robert-samuels": ({"medicine", "automatic-pistol"}, ("automatic-pistol",)),
    "pablo-rodriguez": ({"javelin", "spanish"}, ()),
    "cindy-cohen": ({"biology", "investigation"}, ()),
    "ellsworth-smythe": ({"anthropology", "antiques", "revolver"}, ("revolver",)),
    "teri-yih": ({"acting", "disguise"}, ()),
    "gina-diamond": ({"modeling", "martial-arts"}, ()),
    "jamie-oriley": ({"journalism", "photography", "revolver"}, ("revolver",)),
}
BASES = {
    "strength agility": "boxing wrestling blackjack knife longsword club polearm rapier "
    "shortsword spear two-handed-sword",
    "strength agility dexterity willpower": "martial-arts",
    "dexterity": "musket antique-pistol automatic-pistol revolver rifle automatic-rifle crossbow "
    "longbow shortbow thrown-axe boomerang thrown-knife javelin thrown-spear",
    "perception willpower personality": "acting",
    "perception willpower": "anthropology art-criticism biology geography history legend-lore "
    "spanish latin",
    "perception luck": "antiques tracking gambling",
    "perception personality": "hypnotism",
    "perception willpower luck": "investigation outdoor-survival",
    "personality willpower luck": "journalism modeling",
    "perception dexterity": "mechanics photography explosives filching forgery lockpicking",
    "perception willpower personality luck": "medicine forensics psychiatry",
    "personality dexterity": "disguise",
    "stamina": "long-distance-running swimming",
}
ALL_EIGHT = "STR = 50, DEX = 50, AGL = 50, PER = 50, PCN = 50, WPR = 50, LUCK = 50, STA = 50"


def character(name="Bo", abilities=ALL_EIGHT, more=""):
    return f'[characters.bo]\nname = "{name}"\nabilities = {{ {abilities} }}\n{more}'


def sections(scene):
    return {section.title: dict(section.rows) for section in scene.game.sheets()[0].sections}


@pytest.mark.parametrize(
    ("id", "rank", "score"),
    [
        ("boxing", "teacher", 87),
        ("investigation", "student", 65),
        ("investigation", "teacher", 80),
        ("investigation", "master", 105),
        ("tracking", "student", 64),
    ],
)
def test_the_books_skill_scores(id, rank, score):
    adam = Abilities(strength=60, agility=54, perception=52, willpower=50, luck=46)
    assert Skill(id, "", SKILLS[id].based_on, rank).score(adam) == score


@pytest.mark.parametrize(("agility", "score"), [(54, 57), (55, 58)])
def test_unskilled_melee_rounds_up(agility, score):
    assert Abilities(strength=60, agility=agility).unskilled_melee == score


def test_the_books_scores_in_the_art():
    lucy = Abilities(perception=72, personality=78, strength=48, luck=36)
    assert lucy.sense_unknown == 14
    assert [each.score(lucy) for each in DISCIPLINES.values()] == [75] * 3 + [60] * 3 + [54] * 3


@pytest.mark.parametrize(("pcn", "wpr", "fit"), [(60, 50, True), (59, 80, False), (80, 49, False)])
def test_who_is_fit_for_the_art(pcn, wpr, fit):
    assert Abilities(perception=pcn, willpower=wpr).fit_for_the_art is fit


@pytest.mark.parametrize("base", BASES)
def test_each_skill_rests_on_the_books_abilities(base):
    for id in BASES[base].split():
        assert sorted(SKILLS[id].based_on) == sorted(base.split()), id


@pytest.mark.parametrize(
    ("id", "abilities", "skills"),
    [
        (
            "paul",
            "68 60 58 50 76 70 46 48",
            {"Martial Arts, teacher": "94", "Outdoor Survival, student": "79"}
            | {"Unskilled Melee": "63", "Sense Unknown": "15"},
        ),
        (
            "samuels",
            "54 66 56 54 74 56 40 56",
            {"Medicine, teacher": "86", "Automatic Pistol, student": "81"}
            | {"Unskilled Melee": "55", "Sense Unknown": "14"},
        ),
    ],
)
def test_the_two_whole_cards(scene, id, abilities, skills):
    sheet = sections(scene(party=id))
    names = "Strength Dexterity Agility Personality Perception Willpower Luck Stamina"
    assert sheet["Abilities"] == dict(zip(names.split(), abilities.split(), strict=True))
    assert sheet["Skills"] == skills


def test_all_eight_envoys_are_legal_and_can_go_together(scene):
    party = scene(party=" ".join(ENVOYS)).world.party
    assert set(NAMES["characters"].ids) == {envoy.id for envoy in party}
    for envoy in party:
        scores = envoy.abilities
        assert all(score in range(26, 81, 2) for score in vars(scores).values()), envoy.id
        cost = {"student": 1, "teacher": 2}
        points = sum(cost[s.rank] * (2 if s.id == "martial-arts" else 1) for s in envoy.skills)
        assert 2 <= points <= 5, envoy.id
        assert len(envoy.art) == (scores.perception >= 60 and scores.willpower >= 50), envoy.id
        assert ({skill.id for skill in envoy.skills}, envoy.weapons) == ENVOYS[envoy.id]


def test_the_sheet_follows_harm_but_skills_keep_their_scores(scene):
    hurt = scene('{ hurt = { wound = "light", willpower = 55 } }', dice=[4])
    sheet = sections(hurt)
    assert sheet["Abilities"]["Stamina"] == "40 of 48"
    assert sheet["Abilities"]["Willpower"] == "15 of 70"
    assert sheet["Skills"]["Martial Arts, teacher"] == "94"
    assert sheet["Wounds"] == {
        "Scratch": "[ ][ ]",
        "Light": "[x][ ]",
        "Medium": "[ ][ ]",
        "Heavy": "[ ][ ]",
        "Critical": "[ ]",
        "Stamina lost to wounds": "8",
        "Regained a round of rest": "4",
    }
    assert hurt.game.sheets()[0].summary.endswith("cold feet")
    (status,) = hurt.game.statuses()
    assert [(g.label, g.value, g.maximum) for g in status.gauges] == [
        ("STA", 40, 48),
        ("WPR", 15, 70),
    ]


def test_swimming_rests_on_current_stamina(scene):
    swimmer = character(more='skills.swimming = "student"')
    steps = '{ hurt.stamina = 20 }, { check = "swimming" }'
    tired = scene(steps, party="bo", more=swimmer, dice=[1])
    assert tired.checks[0].score == 45
    assert sections(tired)["Skills"]["Swimming, student"] == "45"


def test_an_authors_character_takes_loose_names(scene):
    more = 'skills = { "Martial Arts" = "Master", ARCHAEOLOGY = "student" }\n'
    more += 'weapons = "Automatic Pistol"\nart = "Mental Shield"'
    sheet = sections(scene(party="bo", more=character(more=more)))
    assert sheet["Skills"]["Martial Arts, master"] == "105"
    assert sheet["Skills"]["Anthropology/Archaeology, student"] == "65"
    assert sheet["The Art"] == {"Mental Shield": "50"}
    assert sheet["Carrying"] == {"Automatic pistol": "8/8"}


@pytest.mark.parametrize(
    ("name", "more", "short"),
    [("Bo Reed", "", "Bo"), ("Dr. Reed", "", "Dr. Reed"), ("Bo", 'short_name = "Doc"', "Doc")],
)
def test_short_names(scene, name, more, short):
    assert scene(party="bo", more=character(name, more=more))["bo"].short_name == short


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (character(" "), "a name cannot be empty"),
        (character(abilities=ALL_EIGHT.replace("LUCK = 50,", "")), "a character also needs luck"),
        (character(abilities=ALL_EIGHT + ", strength = 60"), "an ability is given twice"),
        (character(abilities=ALL_EIGHT.replace("STR", "strenght")), "did you mean 'strength'?"),
        (character(abilities=ALL_EIGHT.replace("STA = 50", "STA = 0")), "'STA' should be greater"),
        (character(more='skills.boxng = "student"'), "no skill 'boxng'; did you mean 'boxing'?"),
        (character(more='skills.boxing = "techer"'), "did you mean 'teacher'?"),
        (character(more='weapons = ["revolvr"]'), "did you mean 'revolver'?"),
        (character(more='art = "mental sheild"'), "did you mean 'mental-shield'?"),
        (character(more="skils = {}"), "a character has no key 'skils'; did you mean 'skills'?"),
    ],
)
def test_a_faulty_character_is_refused(refusal, table, message):
    (fault,) = refusal(more=table)
    assert message in fault
