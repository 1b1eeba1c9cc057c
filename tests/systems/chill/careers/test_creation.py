import random

import pytest

from gravelight.core.dice import Dice
from gravelight.core.errors import BadAnswer
from gravelight.core.prompts import NumberPrompt, OptionPrompt
from gravelight.engine.party import creation
from gravelight.engine.wizard import WizardContext
from gravelight.storage.characters import Character
from gravelight.systems.chill.careers.catalog import GROUPS
from gravelight.systems.chill.catalog import PART_OF, SKILLS
from gravelight.systems.chill.system import CHILL

# The book's example rolls 50, 30, 46, 60, 54, 52, 32 and 60.
PAYTON = (1, 5, 9, 1, 2, 2, 4, 4, 5, 10, 5, 5, 6, 6, 5, 6, 5, 5, 2, 2, 2, 7, 7, 6)
ASSIGNED = ("roll", "60", "30", "54", "32", "52", "50", "46")
GIFTED = ("roll", "54", "30", "52", "32", "60", "50", "46")
POINTS = {1: 2, 2: 2, 3: 2, 4: 3, 5: 3, 6: 3, 7: 4, 8: 4, 9: 4, 10: 5}


def making(*answers, points_die=5):
    wizard = creation(CHILL, Dice(forced=(*PAYTON, points_die)))
    for answer in answers:
        wizard.answer(answer)
    return wizard


def shown(wizard):
    return {label: value for section in wizard.sheet.sections for label, value in section.rows}


def locked(wizard):
    return {each.id: each.locked for each in wizard.prompt.all_options if each.locked}


def test_the_books_example_makes_adam_payton():
    skills = ("melee", "boxing", "boxing", "professional", "tracking")
    wizard = making(*ASSIGNED, "english", *skills, "no", "Adam Payton", "", "age", "35", "done")
    adam = wizard.result
    assert tuple(vars(adam.abilities).values()) == (60, 30, 54, 32, 52, 50, 46, 60)
    assert adam.abilities.unskilled_melee == 57
    # The book prints 71 for Tracking, having read his Luck as 60.
    assert {each.id: adam.score_in(each) for each in adam.skills} == {"boxing": 87, "tracking": 64}
    assert (adam.id, adam.art, adam.weapons, adam.pack) == ("adam-payton", (), (), True)
    assert (adam.body.stamina, adam.willpower, adam.background) == (60, 50, {"age": "35"})


def test_derived_scores_show_as_they_become_known():
    wizard = making(*ASSIGNED[:3])
    assert (shown(wizard)["Lifts, in pounds"], shown(wizard)["Unskilled Melee"]) == ("300", "")
    assert wizard.prompt.options[1].detail == "Unskilled Melee: 57"
    wizard.answer("54")
    assert shown(wizard)["Unskilled Melee"] == "57"


def test_an_answer_can_be_taken_back_and_the_dice_stand():
    wizard = creation(CHILL, Dice(7))
    wizard.answer("roll")
    before = (wizard.prompt, wizard.page, wizard.sheet)
    wizard.answer(wizard.prompt.options[0])
    wizard.take_back()
    wizard.take_back()
    wizard.answer("roll")
    assert (wizard.prompt, wizard.page, wizard.sheet) == before


@pytest.mark.parametrize(("die", "points"), POINTS.items())
def test_the_skill_points_chart(die, points):
    assert (
        making(*ASSIGNED, "english", points_die=die).prompt.text == f"Spend {points} skill points"
    )


def test_martial_arts_costs_double_and_no_one_starts_as_a_master():
    wizard = making(*ASSIGNED, "english", "melee", "martial-arts")
    assert wizard.prompt.text == "Spend 1 skill point"
    assert locked(wizard) == {"martial-arts": "costs 2 points"}
    wizard = making(*ASSIGNED, "english", "melee", "boxing", "boxing")
    assert locked(wizard) == {"boxing": "already a teacher"}


def test_psychiatry_opens_with_a_teachers_medicine():
    wizard = making(*ASSIGNED, "english", "professional", "medicine", "professional")
    assert locked(wizard).keys() == {"psychiatry", "forensics", "legend-lore"}
    wizard.answer("medicine")
    wizard.answer("professional")
    assert locked(wizard).keys() == {"medicine", "forensics", "legend-lore"}


def test_someone_raised_abroad_spends_a_point_on_english():
    wizard = making(*ASSIGNED, "other", "french")
    assert wizard.prompt.text == "Spend 2 skill points"
    assert shown(wizard)["English, student"] == "66"
    wizard.answer("languages")
    assert locked(wizard) == {"french": "their native language"}


def test_perception_60_and_willpower_50_bring_one_discipline():
    skills = ("missiles", "rifle", "rifle")
    wizard = making(*GIFTED, "english", *skills, "Mental Shield", "yes", "", "", "d", points_die=1)
    assert [each.id for each in wizard.result.art] == ["mental-shield"]
    assert wizard.result.weapons == ("rifle", "revolver")


def test_real_dice_are_asked_for():
    wizard = creation(CHILL, Dice(typed=True))
    for answer in ("roll", *map(str, PAYTON)):
        wizard.answer(answer)
    assert [each.id for each in wizard.prompt.options][:3] == ["60", "54", "52"]


@pytest.mark.parametrize(
    ("name", "id"), [("Ghoul", "ghoul-2"), ("Ada", "ada-2"), ("?", "character")]
)
def test_an_id_is_no_one_elses(name, id):
    wizard = creation(CHILL, Dice(1), taken={"ada"})
    for answer in ("paper", name, "", *["50"] * 8, "english", "done", "done", "no", "0", "done"):
        wizard.answer(answer)
    assert wizard.result.id == id


def test_a_veteran_is_typed_in_from_paper():
    wizard = creation(CHILL, Dice())
    for answer in ("paper", "Dr. Ida Voss", "Surgeon", "40", "55", "50", "61", "77", "66", "19"):
        wizard.answer(answer)
    with pytest.raises(BadAnswer, match="from 26 to 80"):
        wizard.answer("81")
    skills = ("professional", "medicine", "master", "professional", "forensics", "student", "done")
    for answer in ("48", "english", *skills, "restore-stamina"):
        wizard.answer(answer)
    assert locked(wizard)["mental-shield"] == "all of Restoration comes first"
    for answer in ("done", "knife", "done", "yes", "1250", "done"):
        wizard.answer(answer)
    ida = wizard.result
    assert {each.id: ida.score_in(each) for each in ida.skills} == {
        "medicine": 111,
        "forensics": 71,
    }
    assert (ida.abilities.luck, ida.weapons, ida.insight) == (19, ("knife",), 1250)


def test_every_skill_is_on_a_menu():
    assert sorted([*(id for ids in GROUPS.values() for id in ids), *PART_OF]) == sorted(SKILLS)


def made(seed, way):
    """By someone who answers at random. Returns the envoy, and the totals that were rolled."""
    rng, desk, rolls = random.Random(seed), WizardContext(Dice(seed)), []
    ways = [way]

    def player(prompt, told):
        rolls.extend(event.total for event in told if event.type == "roll")
        if ways:
            return ways.pop()
        if isinstance(prompt, OptionPrompt):
            rare = {"chance": 0.2, "done": 3}
            return rng.choices(prompt.options, [rare.get(e.id, 1) for e in prompt.options])[0].id
        if isinstance(prompt, NumberPrompt):
            return str(rng.randint(prompt.lowest, prompt.highest))
        return prompt.accept(rng.choice(["", "Zoë O'Neil", '[/] "x"', "Wolf"])).value

    desk.player = player
    envoy = CHILL.careers.create(desk, ())
    return envoy, rolls + [event.total for event in desk.events if event.type == "roll"]


def assert_possible(envoy):
    ranks, scores = {each.id: each.ranks for each in envoy.skills}, envoy.abilities
    assert "psychiatry" not in ranks or ranks["medicine"] >= 2
    assert "forensics" not in ranks or ranks["medicine"] == 3
    assert "legend-lore" not in ranks or ranks["history"] + ranks["anthropology"] >= 5
    assert envoy.native not in ranks
    assert envoy.native == "english" or "english" in ranks
    assert not envoy.art or (scores.perception >= 60 and scores.willpower >= 50)
    assert 12 <= int(envoy.background.get("age", 30)) <= 90
    assert (envoy.body.stamina, envoy.willpower) == (scores.stamina, scores.willpower)
    assert not CHILL.careers.objections(envoy)
    assert Character.of(Character("chill", envoy).table, "chill").member == envoy


@pytest.mark.parametrize("way", ["roll", "random"])
def test_every_envoy_that_is_rolled_is_legal(way):
    for seed in range(250):
        envoy, (*rolled, points_die) = made(seed, way)
        scores = envoy.abilities
        assert sorted(vars(scores).values()) == sorted(rolled)
        assert all(26 <= each <= 80 and each % 2 == 0 for each in rolled)
        spent = sum(each.ranks * (2 if each.id == "martial-arts" else 1) for each in envoy.skills)
        assert spent == POINTS[points_die]
        assert all(each.rank != "master" for each in envoy.skills)
        assert len(envoy.art) == (scores.perception >= 60 and scores.willpower >= 50)
        assert (envoy.pack, envoy.insight) == (True, 0)
        assert_possible(envoy)


def test_every_envoy_that_is_typed_in_is_one_that_a_career_could_lead_to():
    for seed in range(100):
        assert_possible(made(seed, "paper")[0])


def test_what_the_rules_could_not_produce_is_named(veteran):
    envoy = veteran({"STR": 81, "PCN": 59}, {"psychiatry": "student"}, ["sending", "mental-shield"])
    assert CHILL.careers.objections(envoy) == [
        "Strength is 81, outside 26 to 80",
        "Psychiatry needs teacher in Medicine",
        "the Art needs Perception 60 and Willpower 50",
        "one form of the Art must be complete before another is begun",
    ]
