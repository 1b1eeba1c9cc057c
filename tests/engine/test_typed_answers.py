import pytest


def heard_as(start, typed, *keys):
    ways = ", ".join(f'"{key}" = [{{ set.heard = {n} }}]' for n, key in enumerate(keys, 1))
    choice = f'{{ text = "Speak", ask = "Well?", on = {{ {ways} }} }}'
    game = start(f'[vars]\nheard = 0\n[nodes.start]\ntext = "A."\nchoices = [{choice}]')
    game.answer("Speak"), game.answer(typed)
    return keys[game.vars["heard"] - 1] if game.vars["heard"] else None


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("łódź", "lodz"),
        ("lodz", "ŁÓDŹ"),
        ("Ærø", "aero"),
        ("Þórð", "thord"),
        ("Đà Nẵng", "da nang"),
        ("cœur", "COEUR"),
        ("Straße", "STRASSE"),
        ("ılık", "ILIK"),  # noqa: RUF001
        ("İzmir", "izmir"),
        ("οδός", "ΟΔΟΣ"),
        ("ключ", "КЛЮЧ"),
        ("-5", "\N{MINUS SIGN}5"),
        ("-5", "\N{FULLWIDTH HYPHEN-MINUS}\N{FULLWIDTH DIGIT FIVE}"),
        ("-5 degrees", "-5 Degrees!"),
        ("-5", "- 5"),
        ("-5", "\N{NON-BREAKING HYPHEN}5"),
        ("4-7", "4 - 7"),
        ("5", "+5"),
        ("4-7-1", "4 7 1"),
        ("4-7-1", "471"),
        ("room 5", "room-5"),
    ],
)
def test_the_same_answer_typed_another_way_is_heard(start, key, typed):
    assert heard_as(start, typed, key) == key


@pytest.mark.parametrize(
    ("key", "typed"), [("-5", "5"), ("-$5", "$5"), ("5", "-5"), ("ключ", "klyuch")]
)
def test_another_answer_is_not(start, key, typed):
    assert heard_as(start, typed, key) is None


@pytest.mark.parametrize("keys", [("lodz", "łódź"), ("łódź", "lodz"), ("5", "-5")])
def test_an_author_may_list_both_and_each_gets_its_own(start, keys):
    assert [heard_as(start, typed, *keys) for typed in keys] == list(keys)
