import pytest

GHOUL = '[creatures.it]\nbase = "ghoul"\n'


@pytest.mark.parametrize(
    ("do", "words"),
    [
        ('{ prey = "wolf" }', "'wolf' leaves nothing in its prey"),
        ('{ prey = "vampyre" }', "vampire"),
        ('{ cure = "lycanthrophy" }', "lycanthropy"),
        ('{ fight = { foes = "ghoul", shape = "human" } }', "none of the foes has 'human'"),
        ('{ fight = { foes = "werewolf", shape = "humna" } }', "human"),
        ('{ fight = { foes = "vampire", away = true } }', "a rite that works from 'afar'"),
        ('{ fight = { foes = "vampire", setting = "sunlite" } }', "sunlight"),
        ('{ fight = { foes = "ghoul", tease = 0 } }', "1"),
        (
            '{ fight = { foes = "ghoul", goals.a = { text = "A", brings = "jam" } } }',
            "nothing minds the setting 'jam'",
        ),
    ],
)
def test_a_step_that_could_do_nothing_is_refused(refusal, do, words):
    [message] = refusal(do)
    assert words in message


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('rites.a = { needs = "salt" }', "needs its 'text'"),
        ('rites.a = { text = "A", uses_up = true }', "must say what it 'needs'"),
        ('rites.a = { text = "A", on = "pinned" }', "no rite 'pins'"),
        ('rites.a = { text = "A", does = "destroy it" }', "destroys"),
        ('rites = "salt"', "table"),
        ("poison = 11", "10"),
        ('regenerates = "lots"', "lots"),
        ('passes_on = "rabies"', "lycanthropy"),
        ('disciplines = "darken"', "takes an 'evil_way' of"),
    ],
)
def test_a_creature_that_makes_no_sense_is_refused(refusal, keys, words):
    [message] = refusal(more=GHOUL + keys)
    assert words in message


def test_what_a_base_gives_is_enough(scene):
    more = '[creatures.it]\nbase = "vampire"\nrites.behead.rounds = 1\nrites.stake.uses_up = true'
    assert scene('{ prey = "it" }', more=more, dice=[1, 5])["paul"].body.stamina == 43
