"""Paul has Strength 68 and Samuels 54; Samuels has Medicine 86."""

import pytest

from gravelight.core.narration import describe

PAIR = "paul samuels"
PAUL, SAMUELS = "paul-wysocki", "robert-samuels"


def on(*outcomes):
    return "on = { " + ", ".join(f'{each} = [{{ say = "{each}" }}]' for each in outcomes) + " }"


EITHER = on("success", "failure")


@pytest.mark.parametrize(("roll", "result"), [(1, "success"), (68, "success"), (69, "failure")])
def test_a_general_check(scene, roll, result):
    tried = scene(f'{{ check = "strength", {EITHER} }}', dice=[roll])
    (check,) = tried.checks
    assert (check.who, check.score, check.roll, check.margin) == (PAUL, 68, roll, 68 - roll)
    assert (check.column, check.result, tried.said) == (None, result, [result])


@pytest.mark.parametrize(
    ("modifier", "roll", "result", "odds"),
    [(32, 100, "success", "100%"), (-68, 1, "failure", "0%"), (-90, 1, "failure", "0%")],
)
def test_no_roll_succeeds_or_fails_by_itself(scene, modifier, roll, result, odds):
    door = scene(choice=f'check = "STR"\nmodifier = {modifier}\n{EITHER}', dice=[roll])
    assert door.detail("Try") == f"Strength · Paul {odds}"
    assert door.choose("Try").said == [result]


def test_the_books_leap_from_the_turret(scene):
    leap = scene(f'{{ check = "agility", {on("M", "L")} }}', party="samuels", dice=[51])
    (check,) = leap.checks
    assert (check.score, check.margin, check.column, check.result) == (56, 5, 2, "MK")
    assert leap.said == ["M"]


def test_a_skill_is_read_in_column_three(scene):
    (check,) = scene(f'{{ check = "medicine", {on("C")} }}', party=PAIR, dice=[50]).checks
    assert (check.who, check.margin, check.column, check.result) == (SAMUELS, 36, 3, "H")


@pytest.mark.parametrize(
    ("listed", "roll", "outcome"),
    [
        # With a score of 108 in column 6: margin 8 is L, 10 M, 50 H and 95 C.
        ("S L M H C", 100, "L"),
        ("S L M H C", 98, "M"),
        ("S L M H C", 58, "H"),
        ("S L M H C", 13, "C"),
        ("L H success", 13, "H"),
        ("L H success", 98, "L"),
        ("S success", 13, "S"),
        ("H success", 98, "success"),
        ("H failure", 98, None),
    ],
)
def test_a_degree_falls_to_the_next_lower_one_listed(scene, listed, roll, outcome):
    step = f'{{ check = "STR", modifier = 40, column = 6, {on(*listed.split())} }}'
    tried = scene(step + ', { say = "next" }', dice=[roll])
    assert tried.said == [*filter(None, [outcome]), "next"]


@pytest.mark.parametrize(
    ("roll", "result", "said"), [(68, "S", "success"), (69, "failure", "failure")]
)
def test_a_column_alone_makes_a_check_specific(scene, roll, result, said):
    tried = scene(f'{{ check = "STR", column = 6, {EITHER} }}', dice=[roll])
    assert (tried.checks[0].result, tried.said) == (result, [said])


@pytest.mark.parametrize(
    ("name", "score"),
    [
        ('"STR"', 68),
        ('"per"', 50),
        ('"PCN"', 76),
        ('"Luck"', 46),
        ('"Martial Arts"', 94),
        ('"martial_arts"', 94),
        ('"survival"', 79),
        ('"Unskilled Melee"', 63),
        ('"Sensing the Unknown"', 15),
        ('"revolver"', 60),
        ('"Mace/Club"', 63),
        ('["luck", "medicine", "agility"]', 58),
    ],
)
def test_what_can_be_checked(scene, name, score):
    assert scene(f"{{ check = {name} }}", dice=[1]).checks[0].score == score


def test_the_best_of_a_list_decides_the_column(scene):
    step = f'{{ check = ["STR", "martial-arts"], who = "each", {on("C")} }}'
    checks = scene(step, party=PAIR, dice=[1, 1]).checks
    assert [(check.against, check.column) for check in checks] == [
        ("Martial Arts", 3),
        ("Strength", 2),
    ]


def test_stamina_and_willpower_are_checked_as_they_now_stand(scene):
    steps = '{ hurt = { stamina = 8, willpower = 5 } }, { check = "STA" }, { check = "WPR" }'
    assert [check.score for check in scene(steps, dice=[1, 1]).checks] == [40, 65]


def test_a_modifier_is_worked_out_for_whoever_tries(scene):
    step = '{ check = "STR", modifier = "20 if actor.has_skill(\'medicine\') else -5" }'
    (check,) = scene(step, party=PAIR, dice=[1]).checks
    assert (check.who, check.base, check.score) == (SAMUELS, 54, 74)
    assert [modifier.amount for modifier in check.modifiers] == [20]


@pytest.mark.parametrize(
    ("who", "dice", "rollers", "odds"),
    [
        ("best", [1], [PAUL], "Paul 68%"),
        ("lead", [1], [SAMUELS], "Samuels 54%"),
        ("actor", [1], ["ada"], "Ada 60%"),
        ("Paul Wysocki", [1], [PAUL], "Paul 68%"),
        ("random", [2, 1], [PAUL], "whoever it falls to, 60.7%"),  # (54 + 68 + 60) / 3
        ("each", [1, 1, 1], [SAMUELS, PAUL, "ada"], "all try, 94.1%"),  # 1 − .46 × .32 × .40
    ],
)
def test_who_tries_and_at_what_odds(scene, who, dice, rollers, odds):
    door = scene(
        '{ check = "luck", who = "ada" }',
        choice=f'check = "STR"\nwho = "{who}"',
        party="samuels paul ada",
        dice=[1, *dice],
    )
    assert door.detail("Try") == f"Strength · {odds}"
    assert door.choose("Try").rollers == rollers


def test_on_a_choice_the_player_says_who_tries_and_they_become_the_actor(scene):
    choice = 'check = "STR"\non.failure = [{ say = "{actor.short_name}" }]'
    door = scene(choice=choice, party=PAIR, dice=[55])
    assert door.detail("Try") == "Strength · best Paul 68%"
    door.choose("Try")
    assert [option.detail for option in door.game.prompt.options] == [
        "Strength 68%",
        "Strength 54%",
    ]
    assert door.choose(SAMUELS).said == ["Samuels"]


def test_no_one_is_asked_when_only_one_could_try(scene):
    wound = scene(choice='check = "medicine"', party=PAIR, dice=[1])
    assert wound.detail("Try") == "Medicine · Samuels 86%"
    assert wound.choose("Try").rollers == [SAMUELS]


@pytest.mark.parametrize(
    ("dice", "said"),
    [([67, 20], ["C", "Samuels"]), ([58, 90], ["H", "Paul"]), ([69, 55], ["failure", "Paul"])],
)
def test_when_each_tries_the_best_result_counts(scene, dice, said):
    step = f'{{ check = "STR", who = "each", {on("M", "H", "C", "failure")} }}'
    assert scene(step + ', { say = "{actor.short_name}" }', party=PAIR, dice=dice).said == said


def test_sensing_the_unknown_is_rolled_in_secret(scene):
    letter = scene(choice=f'check = "sense"\n{EITHER}', party="samuels", dice=[36])
    assert letter.detail("Try") == "Sense Unknown · Samuels 14%"
    (check,) = letter.choose("Try").checks
    assert (check.secret, letter.said) == (True, ["failure"])
    assert "36" not in describe(check)


def test_a_secret_check_hides_its_die(scene):
    (check,) = scene('{ check = "PCN", secret = true }', dice=[37]).checks
    assert "37" not in describe(check)


def test_a_check_that_no_one_can_try_fails_without_a_roll(scene):
    tried = scene(f'{{ check = "boxing", {EITHER} }}')
    assert (tried.notes, tried.said) == (["Boxing: no one can try."], ["failure"])


@pytest.mark.parametrize(
    ("before", "dice", "check", "reason"),
    [
        ("", [], '"antiques"', "Antiques · needs a skill no one has"),
        ("", [], '["history", "latin"]', "History or Latin · needs a skill no one has"),
        ("{ kill = 'robert-samuels' }", [], '"medicine"', "needs a skill no one has"),
        ("{ hurt.stamina = 56 }", [9], '"medicine"', "no one who could try is able to"),
        ("{ hurt.willpower = 56 }", [], '"medicine"', "no one who could try is able to"),
        ("", [], '"STR"\nwho = "ada"', "no one who could try is able to"),
        ("{ hurt.willpower = 51, who = 'each' }", [], '"PCN"', "no one has the nerve to search"),
    ],
)
def test_a_choice_that_no_one_can_try_is_locked(scene, before, dice, check, reason):
    choice = f'check = {check}\n[[nodes.start.choices]]\ntext = "Leave"'
    stuck = scene(before, choice=choice, party="samuels paul", dice=dice)
    assert "Try" not in stuck.options
    assert stuck.detail("Try").endswith(reason)


def test_cold_feet_leave_searching_to_the_others_but_still_notice_things(scene):
    steps = '{ hurt.willpower = 51 }, { check = "PCN" }'
    room = scene(steps, choice='check = "PCN"', party=PAIR, dice=[1, 1])
    assert room.rollers == [PAUL]
    assert room.detail("Try") == "Perception · Samuels 74%"
    assert room.choose("Try").rollers == [SAMUELS]


def test_odds_allow_for_the_steps_before_the_check(scene):
    room = scene(choice='do = [{ hurt.willpower = 30 }]\ncheck = "WPR"')
    assert room.detail("Try") == "Willpower · Paul 40%"


def test_odds_say_when_bleeding_comes_first(scene):
    room = scene('{ hurt.wound = "heavy" }', choice='check = "STA"', dice=[1, 1, 1, 5, 1])
    assert room.detail("Try") == "Stamina · Paul 42% before bleeding"
    assert room.choose("Try").checks[0].score == 32


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('check = "strenth"', "there is no ability or skill 'strenth'; did you mean 'strength'?"),
        ("check = []", "'check' cannot be empty"),
        ('check = "STR", column = 11', "'column' should be less than or equal to 10"),
        ('check = "STR", who = "eech"', "did you mean 'each'?"),
        ('check = "STR", on.sucess = []', "did you mean 'success'?"),
    ],
)
def test_a_faulty_check_is_refused(refusal, step, message):
    (fault,) = refusal(f"{{ {step} }}")
    assert message in fault
