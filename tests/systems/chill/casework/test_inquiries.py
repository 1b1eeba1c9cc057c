import pytest

from gravelight.systems.chill import reference
from gravelight.systems.chill.catalog import EVIL_WAY, methods
from tests.systems.chill.casework.conftest import FACTS, ROLL

HISTORY = 'inquire = "it"\nskill = "history"'
RESEARCH = 'research = "it"\nskill = "history"'
LEGEND = {"one": "", "two": "untrue = true", "three": "", "four": "untrue = true", "five": ""}


@pytest.mark.parametrize(
    ("degree", "count"), [("failure", 0), ("L", 1), ("M", 2), ("H", 3), ("C", 8)]
)
def test_knowledge_is_dealt_by_degree_in_secret_and_at_once(case, degree, count):
    at = case(HISTORY, "history", subject='background = "Old."', dice=[ROLL[degree]]).choose("Try")
    assert at.found == list(FACTS[:count])
    assert ("Old." in at.shown) is (degree in "HC")
    assert at.checks[0].secret
    assert at.minutes == 0
    assert at.detail("Try") == "History · " + (
        "nothing more to learn this way" if count == 8 else "already tried"
    )


def test_professor_carsons_two_checks(case):
    """Three facts and the background on an H; then the rest at the best source, on a C."""
    subject = 'background = "A village."\nsources = ["the archives", "a library"]'
    choice = f'{HISTORY}\n[[nodes.start.choices]]\ntext = "Study"\n{RESEARCH}'
    at = case(choice, "history", subject=subject, dice=[ROLL["H"], ROLL["C"]]).choose("Try")
    assert at.journal == {"It": ["A village.", "One.", "Two.", "Three."]}
    at.choose("Study")
    assert "Eve knows where to look: the archives and a library." in at.notes
    assert at.shown == ["Four.", "Five.", "Six.", "Seven.", "Eight."]
    assert at.minutes == 180


def test_a_second_skill_or_a_second_envoy_has_a_try_of_its_own(case):
    choice = 'inquire = "it"\nskill = ["history", "anthropology"]\nwho = "best"'
    at = case(choice, "history anthropology", party="eve ellsworth-smythe", dice=[100, 65, 65])
    assert [at.choose("Try").rollers for _ in range(3)] == [["ellsworth-smythe"], ["eve"], ["eve"]]
    assert at.found == ["one", "two"]
    assert "Try" not in at.options


@pytest.mark.parametrize(
    ("degree", "count", "hours"),
    [("failure", 0, 0), ("L", 1, 8), ("M", 2, 8), ("H", 3, 6), ("C", 8, 8)],
)
def test_research_takes_its_hours_and_can_be_done_once(case, degree, count, hours):
    at = case(RESEARCH, "history", dice=[ROLL[degree]]).choose("Try")
    assert (len(at.found), at.minutes) == (count, hours * 60)
    assert "Try" not in at.options


def test_short_of_a_c_the_best_source_is_not_named(case):
    at = case(RESEARCH, "history", subject='sources = ["A", "B", "C", "D"]', dice=[ROLL["M"]])
    assert at.choose("Try").notes[0] == "Eve knows where to look: B and C."


KNOCK = '[triggers.knock]\nat = "{}"\ndo = [{{ goto = "start" }}]'


def test_broken_research_keeps_its_roll_and_facts_but_not_its_odd_hours(case):
    at = case(RESEARCH, "history", more=KNOCK.format("14:00"), dice=[ROLL["M"]]).choose("Try")
    assert (at.found, at.minutes) == (["one"], 5 * 60)
    assert at.detail("Try") == "History · Eve has it half done"
    assert (at.choose("Try").found, at.minutes) == (["one", "two"], 9 * 60)


def test_an_investigation_yields_nothing_until_all_its_time_is_spent(case):
    at = case(
        'investigate = "it"', "investigation", more=KNOCK.format("11:00"), dice=[ROLL["M"], 7]
    )
    assert at.detail("Try") == "Investigation · Eve 65% · up to 12 hours"
    assert at.choose("Try").found == []
    assert (at.choose("Try").found, at.minutes) == (["one", "two"], 7 * 60)


@pytest.mark.parametrize(("skill", "slower"), [("investigation", 1), ("journalism", 2)])
@pytest.mark.parametrize(
    ("degree", "dice", "count", "hours"),
    [
        ("failure", [], 0, 12),
        ("L", [7], 1, 7),
        ("M", [7], 2, 7),
        ("H", [7], 3, 4),
        ("C", [7], 8, 4),
    ],
)
def test_legwork(case, skill, slower, degree, dice, count, hours):
    at = case('investigate = "it"', skill, dice=[ROLL[degree], *dice]).choose("Try")
    assert (len(at.found), at.minutes) == (count, hours * 60 * slower)
    assert ("Try" in at.options) is (degree != "C")


def test_a_worker_who_is_struck_down_does_not_finish(case):
    blow = '[triggers.blow]\nat = "10:00"\ndo = [{ kill = "eve" }]'
    choice = 'investigate = "it"\non.failure = [{ say = "Undone." }]'
    at = case(choice, "investigation", party="paul eve", more=blow, dice=[ROLL["M"], 7]).choose(
        "Try"
    )
    assert (at.said, at.found, at.minutes) == (["Undone."], [], 60)


def test_facts_can_be_kept_for_a_step_or_a_condition(case):
    facts = {"one": 'only = "research"', "two": 'when = "clock.hour > 9"', "three": ""}
    at = case('investigate = "it"', "investigation", facts=facts, dice=[ROLL["C"], 1])
    assert at.choose("Try").found == ["two", "three"]
    assert case(HISTORY, "history", facts=facts, dice=[ROLL["C"]]).choose("Try").found == ["three"]


@pytest.mark.parametrize(("degree", "found"), [("H", ["two"]), ("C", ["two", "one"])])
def test_what_is_sought_takes_a_c(case, degree, found):
    at = case(
        HISTORY + '\nseeking = "one"', "history", facts={"one": "", "two": ""}, dice=[ROLL[degree]]
    )
    assert at.choose("Try").found == found


@pytest.mark.parametrize(
    ("degree", "page"),
    [
        ("failure", []),
        ("L", ["True: One."]),
        ("M", ["True: One.", "False: Two."]),
        ("H", ["True: One.", "False: Two.", "True: Three."]),
        ("C", ["True: One.", "False: Two.", "True: Three.", "False: Four.", "True: Five."]),
    ],
)
def test_legend_lore_tells_true_from_false(case, degree, page):
    at = case(
        'research = "it"\nskill = "lore"',
        "lore",
        facts=LEGEND,
        ask="sifted('two')",
        dice=[ROLL[degree]],
    )
    assert at.choose("Try").journal.get("It", []) == page
    assert at.ask() == str("False: Two." in page).lower()


def test_to_any_other_skill_a_legend_is_hearsay_and_teaches_nothing(case):
    facts = LEGEND | {"one": 'teaches = "zombie"\nabout = "end"'}
    choice = 'inquire = "it"\nskill = "anthropology"\n[[nodes.start.choices]]\ntext = "Sift"\n'
    choice += 'research = "it"\nskill = "lore"'
    at = case(choice, "anthropology lore", facts=facts, dice=[ROLL["M"], ROLL["L"]])
    assert at.choose("Try").shown == ["Hearsay: One.", "Hearsay: Two."]
    assert at.game.bestiary() == []
    assert at.choose("Sift").journal == {"It": ["True: One.", "Hearsay: Two."]}
    assert [section.title for section in at.game.bestiary()[0].sections] == ["What ends it"]


def test_a_fact_can_be_handed_over_and_asked_about(case):
    at = case('discover = "two"', "", facts={"two": 'teaches = "ghoul"'}, ask="found('two')")
    assert at.ask() == "false"
    assert at.choose("Try").ask() == "true"
    assert at.world.lore == ("ghoul",)


def test_a_fact_that_is_known_is_not_handed_over_again(case):
    at = case('do = [{ discover = "two" }, { discover = ["two", "one"] }]', "")
    assert at.choose("Try").shown == ["Two.", "One."]


@pytest.mark.parametrize(("skill", "has"), [("german", "german"), ("latin", "ancient-languages")])
def test_plain_text_in_a_known_language_needs_no_roll(case, skill, has):
    at = case(f'inquire = "it"\nskill = "{skill}"', has, ask=f"speaks('{skill}')")
    assert at.detail("Try").endswith("Eve 100%")
    assert (len(at.choose("Try").found), at.ask()) == (8, "true")


@pytest.mark.parametrize(
    ("degree", "count"), [("failure", 0), ("L", 2), ("M", 4), ("H", 6), ("C", 8)]
)
def test_a_dialect_is_understood_by_quarters(case, degree, count):
    at = case(
        'inquire = "it"\nskill = "german"', "german", subject="obscure = true", dice=[ROLL[degree]]
    )
    assert at.choose("Try").found == list(FACTS[:count])


def test_an_unknown_script_can_be_tried_again_after_eight_hours(case):
    choice = 'inquire = "it"\nskill = "ancient-languages"'
    at = case(choice, "ancient-languages", dice=[ROLL["failure"], ROLL["M"], ROLL["M"]])
    assert at.choose("Try").minutes == 0
    assert at.detail("Try").endswith("up to 8 hours")
    assert (len(at.choose("Try").found), at.minutes) == (4, 480)
    assert len(at.choose("Try").found) == 4  # the same half


@pytest.mark.parametrize(
    ("skill", "dice", "minutes", "count", "secret"),
    [
        ("forensics", [ROLL["M"]], 10, 2, True),
        ("graphology", [4, 5, 6, ROLL["H"]], 15, 3, False),
        ("psychiatry", [5, 65], 180, 8, True),
        ("psychiatry", [5, 66], 180, 0, True),
        ("medicine", [65], 10, 8, False),
        ("hypnotism", [65], 10, 8, False),
        ("journalism", [65], 0, 8, False),
        ("photography", [ROLL["L"]], 0, 1, True),
    ],
)
def test_each_examination_has_its_time_and_its_kind_of_check(
    case, skill, dice, minutes, count, secret
):
    at = case(f'inquire = "it"\nskill = "{skill}"', skill, dice=dice).choose("Try")
    assert (at.minutes, len(at.found), at.checks[0].secret) == (minutes, count, secret)


def test_the_table_shows_the_skills_own_key(case):
    at = case('inquire = "it"\nskill = "graphology"', "graphology", dice=[1, 1, 1, ROLL["L"]])
    key = at.game.system.reference(at.choose("Try").checks[0]).key
    assert key.title == "Graphology"
    assert dict(key.rows)["L"] == "limited success: whether it is genuine"


def test_a_native_language_needs_no_skill(case):
    at = case('inquire = "it"\nskill = "english"', "", ask="speaks('english')} {speaks('french')")
    assert (len(at.choose("Try").found), at.ask()) == (8, "true false")


def test_a_trigger_can_ask_a_question_midway_and_the_work_goes_on(case):
    caller = '[triggers.caller]\nat = "10:00"\ndo = [{ pick = "Who answers the door?" }]'
    choice = 'investigate = "it"\non.success = [{ say = "{actor.name}" }]'
    at = case(choice, "investigation", party="eve paul", more=caller, dice=[ROLL["L"], 3])
    assert at.choose("Try").found == []
    assert (at.choose("Paul").found, at.minutes, at.said) == (["one"], 180, ["Eve"])


def test_no_two_result_keys_share_an_id():
    assert not methods().keys() & {*reference.KEYS, *EVIL_WAY}
