"""What the casebook and the debrief hold, and what they keep back."""

import pytest

from gravelight.core.errors import BadAnswer
from gravelight.core.narration import describe
from gravelight.play.casebook import Casebook, news, with_marks
from gravelight.play.markdown import markdown
from gravelight.play.playthrough import Playthrough
from gravelight.storage.save_file import SaveFile

SHOW = ("/do", "show:verger:photograph")
MILL = ("Walk", "Go back")
DRAWN = [
    ('answer = "lisle"', 'answer = "{guest}"'),
    ("[people.verger]", '[vars]\nguest = "lisle"\n[people.verger]'),
]


def names(book):
    return [each.name for each in book.candidates]


def everything(book):
    pages = (book.page(each) for each in (*book.candidates, *book.papers))
    return "\n".join(describe(e) for page in (*pages, book.summary()) for e in page)


def marked(playthrough):
    book = Casebook(playthrough)
    verrall, photograph = book.candidates[0], book.clues[0]
    book.cross_out(verrall)
    book.pin(photograph, verrall)
    book.write_note(verrall, "He  sat *first*")
    return playthrough


def test_it_lists_only_what_has_been_met(played):
    assert names(Casebook(played())) == ["Dr. Verrall", "Mr. Lisle"]
    assert names(Casebook(played("Walk")))[1:] == [
        "Mrs. Orme",
        "Mr. Lisle",
        "The crypt",
        "The kiln",
    ]


def test_each_clue_says_where_how_and_when_it_was_found_in_that_order(played):
    book = Casebook(played("Open", *MILL, *SHOW))
    assert [(each.tag, each.title, each.origin) for each in book.papers] == [
        ("1", "The photograph", "The vicarage · Open the album · Day 1, 3:00 pm"),
        ("2", "Frost on the wall", "The vicarage · Walk to the mill · Day 1, 3:00 pm"),
        ("3", "The mill: The wheel ran all night.", "The tide mill · Day 1, 3:00 pm"),
        ("4", "The seating plan", "The vicarage · From Verger · Day 1, 3:05 pm"),
        ("B1", "Notes on the dead", "The vicarage · Open the album · Day 1, 3:00 pm"),
    ]
    assert [each.shown_to for each in book.clues[:2]] == [("Verger",), ()]


def test_it_reads_the_same_whatever_the_truth(played):
    swap = [('"lisle"', '"verrall"'), ('rules_out.who = "verrall"', 'rules_out.who = "lisle"')]
    one, other = (Casebook(played("Open", *SHOW, *MILL, edits=each)) for each in ((), swap))
    assert everything(one) == everything(other)
    assert "chair is filled" not in everything(one)


def test_words_that_vary_are_kept_as_they_were_read(played):
    edits = [("is empty", "is {cycle: empty | bare}"), ("Open the", "{cycle: Open | Try} the")]
    [clue] = Casebook(played("Open", edits=edits)).clues
    assert (clue.paragraphs[0].text, "Open the album" in clue.origin) == (
        "One chair is empty.",
        True,
    )


def test_marks_are_saved(played, tmp_path):
    marked(played("Open")).save(path := tmp_path / "a.save.toml", tmp_path / "a.log")
    book = Casebook(Playthrough.load(SaveFile.read(path)))
    line = "Dr. Verrall (crossed out; pinned: 1) · Your note: He sat *first*"
    assert book.line_for(book.candidates[0]) == line
    assert book.clues[0].origin == "The vicarage · Open the album · Day 1, 3:00 pm"


def test_a_mark_outlasts_an_undo_but_never_shows_what_was_undone(played):
    playthrough = marked(played("Open"))
    playthrough.undo()
    assert "photograph" not in everything(book := Casebook(playthrough)).lower()
    assert book.is_crossed_out(book.candidates[0])
    playthrough.answer("Open")
    book = Casebook(playthrough)
    assert book.pinned_to(book.candidates[0]) == [book.clues[0]]


def test_each_mark_can_be_taken_off(played):
    book = Casebook(marked(played("Open")))
    book.cross_out(verrall := book.candidates[0])
    book.pin(book.clues[0], verrall)
    book.write_note(verrall, " ")
    assert book.line_for(verrall) == "Dr. Verrall"


@pytest.mark.parametrize(("edits", "is_kept"), [((), True), (DRAWN, False)])
def test_a_retry_keeps_the_marks_unless_the_truth_can_change(played, edits, is_kept):
    book = Casebook(marked(played("Open", "Accuse", "Dr.", edits=edits)).retry(1))
    assert book.is_crossed_out(book.candidates[0]) == is_kept


def test_the_prompt_for_a_theory_marks_the_crossed_out_who_can_still_be_named(played):
    playthrough = marked(played("Open", "Accuse"))
    prompt = with_marks(playthrough.game.prompt, playthrough)
    assert [each.detail for each in prompt.options] == ["crossed out", "", ""]
    playthrough.answer(prompt.options[0])
    assert playthrough.game.ending == "defeat"


def test_the_export_has_the_marks_as_text_and_no_debrief(played):
    text = markdown(marked(played("Open", "Accuse", "Dr."))).partition("## Casebook")[2]
    assert "Dr. Verrall (your theory; crossed out; pinned: 1)" in text
    assert r"He sat \*first\*" in text
    assert "Pinned to Dr. Verrall" in text
    assert "chair is filled" not in text


def test_the_player_is_told_of_it_once_and_then_of_each_new_question(played):
    playthrough = played()
    told = [news(playthrough)]
    for answer in ("Open", *MILL):
        playthrough.answer(answer)
        told.append(news(playthrough))
    assert "keeps the open questions" in told[0]
    assert told[1:] == ["", "Your casebook has a new question.", ""]


@pytest.mark.parametrize(
    ("answers", "clue", "reason"),
    [
        (("Open", "Walk"), "photograph", "no one"),
        (("Open", "Accuse"), "photograph", "gives you a choice"),
        (MILL, "wheel", "not a thing to show"),
    ],
)
def test_it_says_why_a_clue_cannot_be_shown(played, answers, clue, reason):
    with pytest.raises(BadAnswer, match=reason):
        played(*answers).game.audience(clue)


def told(chapter):
    return [describe(each) for each in chapter.solution]


def test_there_is_no_debrief_before_the_ending(played):
    with pytest.raises(BadAnswer, match="after the ending"):
        played("Open").game.debrief()


def test_the_debrief_shows_how_it_could_have_been_known(played):
    who, _, false_leads = played("Open", *MILL, "Accuse", "Dr.").game.debrief()
    assert (who.title, who.summary) == ("Who is the Guest?", "You said: Dr. Verrall")
    assert told(who) == [
        "The answer: Mr. Lisle",
        "You were wrong.",
        "You had 2 of the 3 clues on this, which left Dr. Verrall and Mr. Lisle still possible.",
        "-- Ruled out: Mrs. Orme --",
        "She crossed the race, and so would it have had to.",
        "Found: The mill: The wheel ran all night.",
        "-- Ruled out: Dr. Verrall --",
        "The doctor's chair is filled.",
        "Found: The photograph",
        "Missed: The seating plan · With the verger",
    ]
    assert told(false_leads) == [
        "-- Frost on the wall --",
        "The ice man stacks his blocks there.",
        "Missed: The ice man's bill · At the inn",
    ]


def test_the_debrief_credits_a_player_who_had_enough(played):
    who, *_ = played("Open", *SHOW, *MILL, "Accuse", "Mr. L").game.debrief()
    assert told(who)[1:3] == [
        "You were right.",
        "You had 3 of the 3 clues on this, which was enough to settle it.",
    ]


def test_a_question_that_never_opened_is_not_named_until_its_part_is(played):
    _, where, _ = played("Accuse", "Dr.").game.debrief()
    assert "lie" not in where.title + where.summary
    assert told(where)[:2] == ["Where does it lie?", "The answer: The kiln"]


def test_an_inference_for_another_truth_is_left_out(played):
    other = ('rules_out.who = "verrall"', 'rules_out.who = "verrall"\nwhen = "guest == \'orme\'"')
    who, *_ = played("Accuse", "Dr.", edits=[*DRAWN, other]).game.debrief()
    assert "The doctor's chair is filled." not in told(who)
