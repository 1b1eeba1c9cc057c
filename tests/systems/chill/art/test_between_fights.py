"""The Art at a story prompt, and in the `art` step."""

import pytest

DAY = '{ time = "1d" }'
GO = '[[nodes.start.choices]]\ntext = "Go"'
A_DAY = 'time = "1d"'


def trying(discipline, keys=""):
    outcomes = 'on.success = [{ say = "Yes." }]\non.failure = [{ say = "No." }]'
    return f'art = "{discipline}"\n{keys}\n{outcomes}'


def upon_ada(discipline):
    return f'{{ evil_way = "{discipline}", who = "ada" }}'


def locked(scene):
    return next(each.locked for each in scene.game.prompt.all_options if each.label == "Try")


@pytest.mark.parametrize(
    ("discipline", "chance", "cost"),
    [
        ("sending", 75, ()),
        ("empathy", 75, ()),
        ("dream", 75, (3, 5)),
        ("feat-of-strength", 60, (3, 5)),
        ("raise-perception", 54, ()),
        ("mental-shield", 54, ()),
        ("sphere-of-protection", 54, (3, 5)),
    ],
)
@pytest.mark.parametrize(("over", "said"), [(0, "Yes."), (1, "No.")])
def test_each_forms_chance_and_what_it_costs(lucy, discipline, chance, cost, over, said):
    scene = lucy(choice=trying(discipline), more=GO, dice=[*cost, chance + over])
    assert f"Lucy {chance}%" in scene.detail("Try")
    scene.choose("Try", "0")
    assert (scene.said, scene["lucy"].willpower) == ([said], 60 - sum(cost))


@pytest.mark.parametrize(("roll", "said"), [(80, "Yes."), (81, "No.")])
def test_willpower_buys_a_point_for_a_point_and_is_gone_either_way(lucy, roll, said):
    scene = lucy(choice=trying("sending"), dice=[roll]).choose("Try", "5")
    assert (scene.said, scene["lucy"].willpower) == ([said], 55)


@pytest.mark.parametrize(("lost", "most"), [(0, "20"), (4, "20"), (5, "15"), (20, "10"), (35, "5")])
def test_current_stamina_limits_what_can_be_spent(lucy, lost, most):
    scene = lucy(f"{{ hurt.stamina = {lost} }}", choice=trying("mental-shield")).choose("Try")
    assert scene.game.prompt.options[-1].id == most


def test_a_choice_is_locked_for_a_party_without_the_discipline(scene):
    assert "no one has" in locked(scene(choice=trying("dream"), more=GO))


@pytest.mark.parametrize(
    ("discipline", "times", "days"),
    [
        ("sending", 2, 1),
        ("empathy", 1, 1),
        ("raise-perception", 2, 1),
        ("mental-shield", 2, 1),
        ("dream", 1, 7),
    ],
)
def test_how_often_each_can_be_tried(lucy, discipline, times, days):
    wait = '[[nodes.start.choices]]\ntext = "Wait a day"\nsleep = "1d"'
    dice = [1, 1, 100] if discipline == "dream" else [100]
    scene = lucy(choice=trying(discipline), more=wait, dice=dice * times)
    for _ in range(times):
        assert not locked(scene)
        scene.choose("Try", "0")
    for _ in range(days):
        assert "again" in locked(scene)
        scene.choose("Wait a day")
    assert not locked(scene)


def test_a_limit_on_minds_is_for_each_mind(lucy):
    other = '[[nodes.start.choices]]\ntext = "Other"\nart = "empathy"\nsubject = "the cook"'
    scene = lucy(choice=trying("empathy", 'subject = "the vicar"'), more=other, dice=[1])
    assert scene.choose("Try", "0").options == ["Other"]


def test_a_sending_is_seven_words_at_most(refusal):
    words = 'words = "one two three four five six seven eight"'
    assert refusal(choice=trying("sending", words)) == ["a Sending is 7 words at most"]


def test_restore_stamina_heals_wound_damage_and_stops_the_bleeding(lucy):
    scene = lucy('{ hurt.wound = "heavy", who = "ada" }', dice=[2, 2, 2, 60, 7])
    body = scene.choose("Restore Stamina", "0")["ada"].body
    assert (body.stamina, body.lost_to_wounds, body.bleeding) == (45, 5, 0)


def test_it_never_gives_more_than_was_lost(lucy):
    scene = lucy(
        '{ hurt.stamina = 3, who = "ada" }, { hurt.willpower = 2, who = "ada" }', dice=[1, 9, 1, 9]
    )
    ada = scene.choose("Restore Stamina", "0", "Restore Willpower", "0")["ada"]
    assert (ada.body.stamina, ada.willpower) == (50, 50)


def test_no_one_can_restore_themselves(lucy):
    scene = lucy("{ hurt.stamina = 9 }, { hurt.willpower = 9 }")
    assert not [each for each in scene.options if each.startswith("Restore")]


def test_a_patient_is_restored_once_a_day_whoever_tries(lucy):
    hurt = '{ hurt.wound = "medium", who = "ada" }'
    scene = lucy(hurt, party="lucy samuels ada", choice=A_DAY, dice=[9, 9, 61, 60, 1])
    scene.choose("Restore Stamina", "lucy", "0")  # a failure does not count
    scene.choose("Restore Stamina", "lucy", "0")
    assert "Restore Stamina: Ada" not in scene.options
    assert "Restore Stamina: Ada" in scene.choose("Try").options


def test_restore_stamina_undoes_a_fatal_poisoning(lucy):
    scene = lucy('{ prey = "mamba", who = "ada" }', dice=[51, 10, 1, 1])
    assert scene["ada"].has("dying")
    assert scene.choose("Restore Stamina", "0")["ada"].conditions == ()


def test_restore_stamina_cures_the_evil_eye(lucy):
    scene = lucy(upon_ada("evil-eye"), choice=A_DAY, dice=[50, 1, 1]).choose("Restore Stamina", "0")
    assert (scene.choose("Try")["ada"].body.stamina, scene["ada"].conditions) == (50, ())


def test_blindness_takes_two_restorations(lucy):
    scene = lucy(upon_ada("blind"), choice=A_DAY, dice=[1, 1, 1, 1, 1])
    assert scene.choose("Restore Stamina", "0")["ada"].has("blind")
    assert not scene.choose("Try", "Restore Stamina", "0")["ada"].has("blind")


@pytest.mark.parametrize(("roll", "blind"), [(46, False), (47, True)])
def test_or_a_luck_check_that_costs_a_point(lucy, roll, blind):
    ada = lucy(upon_ada("blind"), dice=[1, roll]).choose("Strain to see")["ada"]
    assert (bool(ada.has("blind")), ada.abilities.luck) == (blind, 45)


RESTORE = ("Restore Willpower", "0")


def test_three_days_running_break_an_influence(lucy):
    scene = lucy(upon_ada("influence"), choice=A_DAY, dice=[50, *[1] * 6])
    assert scene.choose(*RESTORE, "Try", *RESTORE)["ada"].has("influenced")
    assert not scene.choose("Try", *RESTORE)["ada"].has("influenced")


def test_a_missed_day_starts_the_count_again(lucy):
    scene = lucy(upon_ada("influence"), choice=A_DAY, dice=[50, *[1] * 6])
    assert scene.choose(*RESTORE, "Try", *RESTORE, "Try", "Try", *RESTORE)["ada"].has("influenced")


def test_so_does_a_fresh_use_of_influence(lucy):
    again = f"do = [{DAY}, {upon_ada('influence')}]"
    scene = lucy(upon_ada("influence"), choice=again, dice=[50, 1, 1] * 3)
    assert (
        scene.choose(*RESTORE, "Try", *RESTORE, "Try", *RESTORE)["ada"].has("influenced").count == 1
    )


@pytest.mark.parametrize(
    ("check", "ada", "lucy_s"), [("perception", 62, 72), ("sense", 12, 14), ("tracking", 64, None)]
)
def test_raise_perception_helps_the_others_but_not_their_skills(lucy, check, ada, lucy_s):
    look = f'[[nodes.start.choices]]\ntext = "Look"\ncheck = "{check}"\nwho = "each"'
    scene = lucy(choice='check = "perception"', more=look, dice=[54, 1, *[1] * bool(lucy_s)])
    scores = {each.who: each.score for each in scene.choose("Raise Perception", "0", "Look").checks}
    assert (scores["ada"], scores.get("lucy")) == (ada, lucy_s)


def test_it_lasts_a_minute(lucy):
    wait = '[[nodes.start.choices]]\ntext = "Pause"\ntime = "45s"'
    scene = lucy(choice='check = "perception"', more=wait, dice=[1]).choose("Raise Perception", "0")
    assert scene.choose("Pause")["ada"].has("keen-eyed")
    assert not scene.choose("Pause")["ada"].has("keen-eyed")


def test_it_softens_blur_vision_to_15(lucy):
    blur = '{ evil_way = "blur-vision", lasts = "5m" }'
    scene = lucy(blur, choice='check = "boxing"', dice=[1, 1, 1])
    assert "62%" in scene.detail("Try")
    assert scene.choose("Raise Perception", "0", "Try").checks[0].score == 72


def test_a_shield_raised_in_time_stops_a_subjection_but_not_a_distortion(lucy):
    both = 'do = [{ evil_way = "sleep" }, { evil_way = "blind", who = "ada" }]'
    scene = lucy(node="safe = false", choice=both, dice=[54, 1]).choose("Mental Shield", "0", "Try")
    assert [each.kind for each in scene["ada"].conditions] == ["shielded", "blind"]


@pytest.mark.parametrize(("roll", "stays"), [(50, False), (51, True)])
def test_under_a_shield_a_willpower_check_throws_off_a_subjection(lucy, roll, stays):
    scene = lucy(upon_ada("evil-eye"), dice=[50, 1, roll]).choose("Mental Shield", "0")
    assert (bool(scene["ada"].has("evil-eye")), scene["ada"].under("evil-eye")) == (stays, None)


def test_influence_is_only_held_off(lucy):
    scene = lucy(upon_ada("influence"), choice='time = "1m"', dice=[50, 1])
    assert not scene.choose("Mental Shield", "0")["ada"].under("influenced")
    assert scene.choose("Try")["ada"].under("influenced")


@pytest.mark.parametrize(("gap", "hounded"), [("23h", False), ("25h", True)])
def test_two_shields_in_a_day_shake_off_hound(lucy, gap, hounded):
    scene = lucy(upon_ada("hound"), choice=f'time = "{gap}"', dice=[1, 1, 1])
    scene.choose("Mental Shield", "0", "Try", "Mental Shield", "0")
    assert bool(scene["ada"].has("hounded")) == hounded


def test_one_shield_brings_the_hound_in_two_days(lucy):
    hound = '{ evil_way = "hound", by = "mummy", who = "ada" }'
    wait = "do = [{ sleep = '1d' }, { say = \"{found_by('mummy')}\" }]"
    scene = lucy(hound, choice=wait, dice=[1, 1]).choose("Mental Shield", "0")
    assert (scene.choose("Try").said, scene.choose("Try").said) == (["false"], ["true"])


def test_a_sphere_stops_even_chill_for_its_round(lucy):
    chill = (
        'art = "sphere-of-protection"\non.success = [{ evil_way = "chill" }, { prey = "vampire" }]'
    )
    scene = lucy(choice=chill, dice=[1, 1, 1]).choose("Try", "0")
    assert [each.body.stamina for each in scene.world.party] == [50, 50]


VISIONS = """
[visions.well]
art = "dream"
text = "A well."

[visions.vicar]
art = "empathy"
subject = "the vicar"
when = "clock.hour > 9"
text = "Guilt."

[visions.home]
art = "sending"
subject = "Dublin"
words = "Send salt"
text = "They hear."
"""
SEEN = "do = [{ time = '1h' }, { say = \"{foreseen('vicar')}\" }]"


def test_a_story_answers_empathy_while_its_condition_holds_and_once(lucy):
    scene = lucy(more=VISIONS, choice=SEEN, dice=[75])
    assert "Telepathic Empathy: the vicar" not in scene.options
    assert scene.choose("Try").said == ["false"]
    assert scene.choose("Telepathic Empathy: the vicar", "0").said == ["Guilt."]
    assert scene.choose("Try").said == ["true"]
    assert "Telepathic Empathy: the vicar" not in scene.options


def test_a_story_answers_a_sending_that_works(lucy):
    scene = lucy(more=VISIONS, dice=[76, 75])
    assert scene.choose("Telepathic Sending: Dublin, “Send salt”", "0").said == []
    assert scene.choose("Telepathic Sending", "0").said == ["They hear."]


@pytest.mark.parametrize(("roll", "said"), [(75, ["A well."]), (76, [])])
def test_a_dream_is_rolled_in_secret_and_the_night_restores_nothing(lucy, roll, said):
    shaken = '{ hurt.willpower = 20, who = "each" }'
    scene = lucy(shaken, node="safe = true", more=VISIONS, dice=[4, 6, roll])
    scene.choose("party:prescient-dream", "0")
    assert (scene.said, scene.checks[0].secret) == (said, True)
    assert [each.willpower for each in scene.world.party] == [30, 50]


def test_the_player_is_warned_that_a_dream_night_restores_nothing(lucy):
    scene = lucy(node="safe = true", more=VISIONS)
    assert "Willpower, and the night restores none" in scene.detail(
        "Sleep until dawn, and seek a dream"
    )
    assert "will not restore it" in scene.choose("party:prescient-dream").detail(
        "Spend 5 Willpower"
    )


def test_with_no_vision_a_dream_tells_how_to_end_what_was_met(lucy):
    scene = lucy('{ fear = "animated-corpse" }', node="safe = true", dice=[1] * 6)
    assert scene.choose("party:prescient-dream", "0").world.lore == ("animated-corpse",)


def test_nothing_is_offered_where_it_could_do_no_good(lucy):
    assert lucy().options == ["Try"]


@pytest.mark.parametrize(
    ("vision", "message"),
    [
        ('art = "mental shield"', "only a Dream, a Sending or Empathy brings a vision"),
        ('art = "sending"', "this vision needs a 'subject'"),
        ('art = "dreem"', "did you mean 'prescient-dream'?"),
    ],
)
def test_a_faulty_vision_is_refused(refusal, vision, message):
    (fault,) = refusal(more=f'[visions.it]\ntext = "."\n{vision}')
    assert message in fault
