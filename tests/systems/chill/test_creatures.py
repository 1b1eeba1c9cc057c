import pytest

from gravelight.systems.chill import bestiary
from gravelight.systems.chill.rules.abilities import Abilities


@pytest.fixture
def creature(scene):
    def make(id="it", table='base = "rat"'):
        return bestiary.creature(scene(more=f"[creatures.it]\n{table}").game.adventure, id)

    return make


# STR DEX AGL PER PCN WPR Luck STA; then Fear, attacks, attack score, movement, Insight Points.
@pytest.mark.parametrize(
    ("id", "abilities", "figures"),
    [
        ("animated-corpse", (75, 30, 30, 0, 15, 0, 0, 75), (5, 1, 53, 45, 500)),
        ("zombie", (75, 30, 30, 0, 15, 0, 0, 75), (5, 1, 53, 45, 500)),
        ("ghost", (0, 0, 0, 90, 90, 105, 0, 0), (6, 1, 135, 75, 1080)),
        ("ghoul", (75, 75, 75, 0, 60, 30, 0, 60), (6, 3, 75, 225, 600)),
        ("wolf", (45, 0, 75, 0, 90, 30, 0, 60), (5, 2, 60, 225, 50)),
        ("rat", (15, 0, 75, 0, 60, 15, 0, 15), (2, 1, 45, 100, 0)),
    ],
)
def test_the_bestiarys_figures(creature, id, abilities, figures):
    it = creature(id)
    assert it.abilities == Abilities(*abilities)
    assert (
        it.fear,
        it.traits.attacks,
        it.traits.attack,
        it.traits.move,
        it.insight_value,
    ) == figures


def test_the_bestiarys_peculiarities(creature):
    corpse, zombie = creature("animated-corpse").traits, creature("zombie").traits
    for dead in corpse, zombie:
        assert (dead.armed, dead.woundless, dead.initiative) == (False, True, "last")
        assert (str(dead.rises), dead.swim) == ("1d10", 10)
    assert (corpse.weak_spot, zombie.weak_spot) == ("head", None)
    ghost, ghoul = creature("ghost").traits, creature("ghoul").traits
    assert (ghost.incorporeal, ghost.chilling, ghost.armed) == (True, True, False)
    assert (ghoul.initiative_bonus, ghoul.armed) == (1, True)
    assert creature("rat").traits.worst_wound == "light"


def test_keys_override_the_base_one_by_one(creature):
    table = 'base = "Animated Corpse"\nname = "The verger"\nabilities.STA = 40\nsays.rises = "Up."'
    it = creature(table=table)
    assert (it.short_name, it.kind, it.fear) == ("the verger", "animated-corpse", 5)
    assert (it.body.stamina, it.abilities.strength) == (40, 75)
    assert it.traits.says["rises"] == "Up."
    assert it.traits.says["falls"] == creature("animated-corpse").traits.says["falls"]


@pytest.mark.parametrize(
    ("name", "short"),
    [("Black dog", "the black dog"), ("John Warwick", "John Warwick"), ("A shape", "a shape")],
)
def test_how_a_name_reads_in_mid_sentence(creature, name, short):
    assert creature(table=f'name = "{name}"\nincorporeal = true').short_name == short


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ("", 700),
        ("evil_way = 135\ndisciplines = 9", 1215),
        ("evil_way = 100\ndisciplines = 2\nunique = true", 400),
        ("insight = 0", 0),
        ('nature = "animal"', 50),
        ('nature = "human"', 50),
        ('nature = "animal"\nsize = "small"', 0),
    ],
)
def test_what_a_creature_is_worth(creature, keys, points):
    table = f'name = "It"\nabilities.stamina = 30\nfear = 7\n{keys}'
    assert creature(table=table).insight_value == points


def test_cold_feet_are_for_those_with_a_will_and_not_for_animals(creature):
    assert creature(table='base = "ghoul"\nabilities.willpower = 19').cold_feet
    assert not creature("rat").cold_feet
    assert not creature("zombie").cold_feet


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('base = "goul"', "there is no creature 'goul'; did you mean 'ghoul'?"),
        ('name = "It"', "a creature needs a 'base', or its own 'name' and 'abilities.stamina'"),
        ('base = "rat"\nname = ""', "a name cannot be empty"),
        ('base = "rat"\nfear = 11', "'fear' should be less than or equal to 10"),
        ('base = "rat"\nrises = "soon"', "'soon' is not a dice roll"),
        ('base = "rat"\nweak_spot = "hart"', "did you mean 'heart'?"),
        ('base = "rat"\nsays.rise = "Up."', "did you mean 'rises'?"),
        ('base = "rat"\natack = 5', "a creature has no key 'atack'; did you mean 'attack'?"),
    ],
)
def test_a_faulty_creature_is_refused(refusal, table, message):
    (fault,) = refusal(more=f"[creatures.it]\n{table}")
    assert message in fault
