import pytest

KNOCK_OUT = '{ hurt.stamina = 99, who = "robert-samuels" }'
KILL = '{ kill = "robert-samuels" }'


def asking(*conditions):
    return ", ".join(f'{{ if = "{each}", then = [{{ say = "{each}" }}] }}' for each in conditions)


@pytest.mark.parametrize(
    ("before", "dice", "true"),
    [("{ time = '1m' }", [], slice(0, 3)), (KNOCK_OUT, [9], slice(2, 3)), (KILL, [], slice(0))],
)
def test_what_the_party_has(scene, before, dice, true):
    conditions = [
        "has_skill('Medicine')",
        "has_weapon('Automatic Pistol')",
        "party.has_gun",
        "has_skill('history')",
        "has_weapon('revolver')",
        "actor.has_skill('medicine')",
    ]
    room = scene(f"{before}, {asking(*conditions)}", party="paul samuels", dice=dice)
    assert room.said == conditions[true]


@pytest.mark.parametrize(("weapon", "said"), [("rifle", ["party.has_gun"]), ("shotgun", [])])
def test_only_a_single_bullet_counts_as_a_gun(scene, weapon, said):
    more = f'[items.it]\nname = "It"\nweapon = "{weapon}"'
    assert scene('{ give = "it" }, ' + asking("party.has_gun"), more=more).said == said


def test_the_actors_scores_are_the_current_ones(scene):
    names = "strength dexterity agility personality perception willpower luck stamina"
    text = " ".join(f"{{actor.{name}}}" for name in names.split())
    room = scene(f'{{ hurt = {{ stamina = 8, willpower = 5 }} }}, {{ say = "{text}" }}')
    assert room.said == ["68 60 58 50 76 65 46 40"]


def test_the_party_is_counted_without_its_dead(scene):
    steps = f"""{{ hurt = {{ wound = "light", willpower = 40 }}, who = "each" }},
        {KNOCK_OUT}, {{ kill = "ada" }},
        {{ say = "{{party.cold_feet}} {{party.wounded}} {{party.fallen}} {{party.dead}}" }}"""
    room = scene(steps, party="paul samuels ada teri-yih", dice=[1, 1, 1, 1, 9])
    assert room.said == ["2 3 1 1"]


def test_an_unknown_skill_is_refused(refusal):
    (fault,) = refusal(asking("has_skill('medecine')"))
    assert "did you mean 'medicine'?" in fault
