import pytest

from tests.systems.chill.casework.conftest import ROLL

OUTCOMES = '\non.success = [{ say = "Yes." }]\non.failure = [{ say = "No." }]'


def using(skill, keys=""):
    return f'use = "{skill}"\nupon = "it"\n{keys}'


def relying(keys=""):
    return f'\n[[nodes.start.choices]]\ntext = "Rely"\nrely_on = "it"\n{keys}{OUTCOMES}'


@pytest.mark.parametrize(("skill", "first"), [("disguise", []), ("acting", []), ("forgery", [3])])
@pytest.mark.parametrize(("degree", "sees_on"), [("L", 70), ("M", 50), ("H", 30)])
@pytest.mark.parametrize(("over", "said"), [(0, "No."), (1, "Yes.")])
def test_a_pretence_faces_perception_by_its_degree(case, skill, first, degree, sees_on, over, said):
    dice = [*first, ROLL[degree], sees_on + over]
    at = case(using(skill) + relying("observer = 70"), skill, ask="holds('it')", dice=dice)
    assert at.choose("Try").minutes == 60 * sum(first)
    assert at.choose("Rely").said == [said]
    assert at.ask() == str(said == "Yes.").lower()


def test_a_failed_disguise_looks_like_any_other_until_it_is_seen(case):
    def seen(roll):
        at = case(using("disguise") + relying(), "disguise", ask="holds('it')", dice=[roll])
        at.choose("Try")
        return (at.checks[0].secret, at.notes, at.journal, at.ask()), at.choose("Rely").said

    (bad, outcome), (good, other) = seen(ROLL["failure"]), seen(ROLL["C"])
    assert bad == good
    assert bad[0]
    assert (outcome, other) == (["No."], ["Yes."])


def test_a_disguise_is_rolled_afresh_after_four_hours(case):
    at = case(using("disguise") + relying(), "disguise", dice=[ROLL["C"], ROLL["failure"]])
    assert at.choose("Try", *["Wait an hour"] * 3, "Rely").said == ["Yes."]
    assert at.choose("Wait an hour", "Rely").said == ["No."]


@pytest.mark.parametrize(
    ("skills", "dice", "said"),
    [("", [], "No."), ("acting", [ROLL["C"]], "Yes."), ("acting", [ROLL["failure"]], "No.")],
)
def test_talking_in_disguise_takes_acting(case, skills, dice, said):
    at = case(
        using("disguise") + relying("talk = true"), f"disguise {skills}", dice=[ROLL["C"], *dice]
    )
    assert at.choose("Try", "Rely").said == [said]


def test_a_disguise_can_be_taken_off(case):
    choice = 'do = [{ use = "disguise", upon = "it" }, { discard = "it" }]' + relying()
    at = case(choice, "disguise", dice=[ROLL["C"]]).choose("Try", "Rely")
    assert (at.said, at.journal) == (["No."], {})


@pytest.mark.parametrize(("roll", "said"), [(80, "No."), (81, "Yes.")])
def test_an_expert_can_catch_a_perfect_forgery(case, roll, said):
    at = case(using("forgery") + relying("expert = 80"), "forgery", dice=[1, ROLL["C"], roll])
    assert at.choose("Try", "Rely").said == [said]


@pytest.mark.parametrize(
    ("degree", "dice", "minutes", "hours"),
    [("L", [7, 1, 2], 420, 3), ("M", [7, 1, 2, 1], 240, 4), ("H", [7, 1, 2], 240, 6)],
)
def test_a_repair_takes_its_time_and_gives_out(case, degree, dice, minutes, hours):
    at = case(using("mechanics") + relying(), "mechanics", dice=[ROLL[degree], *dice])
    assert at.choose("Try").minutes == minutes
    assert at.choose(*["Wait an hour"] * (hours - 1), "Rely").said == ["Yes."]
    assert at.choose("Wait an hour", "Rely").notes == ["It: it has given out."]


@pytest.mark.parametrize(
    ("degree", "dice", "minutes", "said"),
    [("failure", [7], 420, "No."), ("C", [1, 2, 3], 12, "Yes.")],
)
def test_the_worst_and_the_best_repair(case, degree, dice, minutes, said):
    at = case(using("mechanics") + relying(), "mechanics", dice=[ROLL[degree], *dice])
    assert at.choose("Try").minutes == minutes
    assert at.choose("Sleep a day", "Sleep a day", "Rely").said == [said]


@pytest.mark.parametrize(("degree", "dice", "uses"), [("L", [], 1), ("M", [3], 2), ("H", [3], 3)])
def test_a_trap_is_good_for_so_many_uses(case, degree, dice, uses):
    at = case(
        using("mechanics") + relying(),
        "mechanics",
        subject="trap = true",
        dice=[ROLL[degree], 1, *dice],
    )
    at.choose("Try")
    assert [at.choose("Rely").said[0] for _ in range(uses + 1)] == ["Yes."] * uses + ["No."]


def test_a_lock_that_beats_someone_stays_shut_to_them_but_another_does_not(case):
    other = '\n[[nodes.start.choices]]\ntext = "Other"\nuse = "lockpicking"' + OUTCOMES
    at = case(using("lockpicking") + other, "lockpicking", dice=[66, 65]).choose(
        "Try", "Sleep a day"
    )
    assert at.detail("Try") == "Lockpicking · it will take a higher rank"
    assert at.choose("Other").said == ["Yes."]


THEFT = "missed('it')} {suspected('it')"


@pytest.mark.parametrize(
    ("degree", "dice", "at_once", "in_an_hour"),
    [
        ("failure", [], "false true", "false true"),
        ("L", [10], "false false", "true true"),
        ("M", [10, 10], "false false", "true true"),
        ("H", [10, 10, 10], "false false", "true false"),
        ("C", [2], "false false", "false false"),
    ],
)
def test_what_is_filched_is_missed_in_time(case, degree, dice, at_once, in_an_hour):
    at = case(using("filching"), "filching", ask=THEFT, dice=[ROLL[degree], *dice])
    assert at.choose("Try").ask() == at_once
    assert at.choose("Wait an hour").ask() == in_an_hour


def test_a_pocket_is_picked_on_its_owners_column_where_an_s_is_an_l(case):
    keys = 'observer = 80\non.L = [{ say = "Just." }]\non.H = [{ say = "Well." }]'
    at = case(using("filching", keys), "filching", dice=[65, 1]).choose("Try")
    assert (at.checks[0].column, at.checks[0].result, at.said) == (6, "S", ["Just."])


@pytest.mark.parametrize(
    ("degree", "cash"), [("failure", -1000), ("L", -500), ("M", 200), ("H", 500), ("C", 1000)]
)
def test_gambling(case, degree, cash):
    choice = 'use = "gambling"\nstakes = [100, 10]\npurse = "cash"'
    at = case(choice, "gambling", more="[vars]\ncash = 0", ask="cash", dice=[ROLL[degree]])
    assert at.choose("Try").game.prompt.advise() == "10"
    assert (at.choose("100").minutes, at.ask()) == (30, str(cash))


TRAIL = using("tracking", 'on.interrupted = [{ say = "Broken." }]' + OUTCOMES)


def test_a_trail_is_followed_leg_by_leg_with_a_search_between(case):
    dice = [ROLL["L"], 3, ROLL["M"], 3, ROLL["H"], 3, ROLL["L"]]
    at = case(TRAIL, "tracking", subject="miles = 14", ask="holds('it')", dice=dice)
    assert (at.choose("Try").said, at.minutes, at.ask()) == (["Broken."], 20, "false")
    assert (at.choose("Try").said, at.minutes) == (["Broken."], 20 + 180 + 40)
    assert (at.choose("Try").said, at.minutes) == (["Broken."], 240 + 120 + 200)
    assert (at.choose("Try").said, at.minutes, at.ask()) == (["Yes."], 560 + 3 + 20, "true")


@pytest.mark.parametrize(("degree", "said"), [("H", "No."), ("C", "Yes.")])
def test_only_a_c_tracks_through_bad_weather(case, degree, said):
    at = case(TRAIL + "\nwashed_out = true", "tracking", subject="miles = 30", dice=[ROLL[degree]])
    assert at.choose("Try").said == [said]
    assert ("Try" in at.options) is (degree == "C")  # no rolling again until a C comes up


def test_a_lost_trail_can_be_sought_again_the_next_day(case):
    at = case(TRAIL, "tracking", subject="miles = 1", dice=[66]).choose("Try")
    assert at.detail("Try") == "Tracking · not again today"
    assert "Try" in at.choose("Sleep a day").options


SCRATCH = [100, 10, 1]  # a catastrophe's roll, the defence die, and the Stamina lost


@pytest.mark.parametrize(("degree", "reach"), [("L", 120), ("M", 70), ("H", 45), ("C", 20)])
@pytest.mark.parametrize("beyond", [0, 1])
def test_a_blast_hurts_those_within_its_reach(case, degree, reach, beyond):
    choice = f'use = "explosives"\nradius = 20\nstandoff = {reach + beyond}' + OUTCOMES
    at = case(choice, "explosives", dice=[ROLL[degree], *SCRATCH * (not beyond)]).choose("Try")
    assert at.said == ["Yes."]
    assert at["eve"].body.wounds == (() if beyond else ("scratch",))


def test_an_overcharge_reaches_the_whole_party(case):
    at = case(
        'use = "explosives"' + OUTCOMES, "explosives", party="eve paul", dice=[66, 51, *SCRATCH * 2]
    )
    assert at.choose("Try").said == ["No."]
    assert at["eve"].body.wounds == at["paul"].body.wounds == ("scratch",)


@pytest.mark.parametrize(
    ("answer", "dice", "said", "wounds"),
    [
        ("wait", [2, 2, 2, 1], "No.", ()),
        ("defuse", [2, 2], "Safe.", ()),
        ("defuse", [2, 1, *SCRATCH], "No.", ("scratch",)),
    ],
)
def test_a_misfire(case, answer, dice, said, wounds):
    choice = 'use = "explosives"\non.misfire = [{ say = "Safe." }]' + OUTCOMES
    at = case(choice, "explosives", party="eve paul", dice=[66, 50, *dice]).choose("Try", answer)
    assert (at.said, at["eve"].body.wounds, at["paul"].body.wounds) == ([said], wounds, ())


PICTURE = using("photography", 'on.blank = [{ say = "Empty." }]' + OUTCOMES)


@pytest.mark.parametrize(
    ("creature", "roll", "said", "facts", "pages"),
    [("ghoul", 65, "Yes.", 8, 1), ("ghoul", 66, "No.", 0, 0), ("vampire", 65, "Empty.", 0, 1)],
)
def test_a_photograph(case, creature, roll, said, facts, pages):
    at = case(PICTURE, "photography", subject=f'creature = "{creature}"', dice=[roll]).choose("Try")
    assert (at.said, len(at.found), len(at.game.bestiary())) == ([said], facts, pages)
    assert ("camera" in str(at.game.bestiary())) is (creature == "vampire")


@pytest.mark.parametrize(
    ("degree", "unfed"), [("failure", 5), ("L", 4), ("M", 3), ("H", 1), ("C", 0)]
)
def test_survival_provides_for_a_day_once_a_day(case, degree, unfed):
    party = "eve samuels teri-yih gina-diamond pablo-rodriguez"
    at = case('use = "survival"', "survival", party=party, ask="party.unfed", dice=[ROLL[degree]])
    assert at.choose("Try").ask() == str(unfed)
    assert "Try" not in at.options
    assert at.choose("Sleep a day").ask() == "5"
    assert "Try" in at.options


def test_a_doctor_stops_the_bleeding_with_no_roll(case):
    choice = 'do = [{ hurt.wound = "heavy", who = "paul-wysocki" }, { use = "medicine" }]'
    at = case(choice, "medicine", party="eve paul", dice=[1, 1, 1, 1]).choose("Try")
    assert (at["paul"].body.wounds, at["paul"].body.bleeding, at.checks) == (("heavy",), 0, [])


@pytest.mark.parametrize("skill", ["medicine", "hypnotism", "modeling", "journalism"])
@pytest.mark.parametrize(("roll", "holds"), [(65, "true"), (66, "false")])
def test_a_general_use_holds_if_it_succeeds(case, skill, roll, holds):
    at = case(using(skill), skill, ask="holds('it')", dice=[roll]).choose("Try")
    assert (at.checks[0].column, at.ask()) == (None, holds)


@pytest.mark.parametrize(("degree", "found"), [("H", []), ("C", ["one"])])
def test_a_called_shot_reads_a_detail_from_the_tracks(case, degree, found):
    at = case(TRAIL + '\nseeking = "one"', "tracking", subject="miles = 1", dice=[ROLL[degree]])
    assert at.choose("Try").found == found


def test_a_doctor_gives_an_antidote(case):
    choice = 'do = [{ prey = "mamba", who = "paul-wysocki" }, { use = "medicine" }]'
    at = case(choice, "medicine", party="eve paul", ask="suffers('poison')", dice=[100, 5])
    assert "Eve gets the antidote into Paul." in at.choose("Try").notes
    assert at.ask() == "false"
