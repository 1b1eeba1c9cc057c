import pytest

from gravelight.core.errors import BadAnswer
from gravelight.core.prompts import LONGEST_ANSWER, NumberPrompt, Option, OptionPrompt, TextPrompt

DOORS = OptionPrompt(
    "",
    (
        Option("open", "Open the door"),
        Option("wide", "Open the door wide"),
        Option("pick", "Pick the lock", locked="No tools"),
        Option("verger", "Ask the verger’s wife…"),
        Option("auto", "Let it be", key="a"),
    ),
)


@pytest.mark.parametrize(
    ("answer", "id"),
    [
        ("wide", "wide"),
        ("OPEN THE DOOR", "open"),
        ("open the door w", "wide"),
        ("ask the verger's wife...", "verger"),
    ],
)
def test_an_answer_is_an_id_a_label_or_the_start_of_one(answer, id):
    assert DOORS.accept(answer).value == id


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("Open the", "could mean 'Open the door' or 'Open the door wide'"),
        ("Pick", r"'Pick the lock' is locked \(No tools\)"),
        ("Run", "fits no option; the options are 'Open the door', 'Open the door wide', 'Ask"),
        ("", "fits no option"),
    ],
)
def test_a_bad_answer_says_why(answer, message):
    with pytest.raises(BadAnswer, match=message):
        DOORS.accept(answer)


def test_only_open_options_without_a_letter_are_numbered():
    assert [DOORS.key_for(option) for option in DOORS.all_options] == ["1", "2", "", "3", "a"]


@pytest.mark.parametrize(("typed", "read"), [("00", "100"), ("07", "7"), (" 100 ", "100")])
def test_percentile_dice_are_read_as_at_the_table(typed, read):
    assert NumberPrompt("", 1, 100, zeros_are_highest=True).accept(typed).value == read


@pytest.mark.parametrize("typed", ["101", "-3", "x", "", "²"])
def test_a_number_out_of_range_is_refused(typed):
    with pytest.raises(BadAnswer, match="not a number from 1 to 100"):
        NumberPrompt("", 1, 100, zeros_are_highest=True).accept(typed)


def test_typed_text_loses_its_control_codes():
    assert TextPrompt("").accept(" Mer\x1bcy\u202e ").value == "Mercy"


def test_an_answer_matches_whatever_a_word_processor_did_to_it():
    prompt = OptionPrompt("", (Option("a", "Say “café” – twice"), Option("b", "Say nothing")))
    assert prompt.accept('say "cafe\u0301" - twice').value == "a"


def test_a_number_may_be_as_long_as_any_answer_and_no_longer():
    prompt = NumberPrompt("Roll", 1, 10)
    assert prompt.accept("7".zfill(LONGEST_ANSWER)).value == "7"
    with pytest.raises(BadAnswer, match="not a number from 1 to 10"):
        prompt.accept("7".zfill(LONGEST_ANSWER + 1))
