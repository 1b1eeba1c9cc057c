"""A generated case, played sealed."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from gravelight import Game, load_adventure
from gravelight.cases.pairing import choose_pairing
from gravelight.cases.party import blank_case
from gravelight.cases.request import Request
from gravelight.cases.shelf import bundled, lore
from gravelight.cases.writing import draft_case
from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.core.line_prompt import LinePrompt
from gravelight.core.narration import transcribe
from gravelight.engine import theories
from gravelight.engine.attempts import answers
from gravelight.engine.free.command import NotNow
from gravelight.engine.free.oracle.sources import SEALED_FILE, system_tables
from gravelight.engine.free.sealed.registry import sealed_commands_of
from gravelight.engine.party import gather
from gravelight.engine.registry import vocabulary_of
from gravelight.play.playthrough import Playthrough
from gravelight.story.loader import load
from gravelight.story.sources.providers import Memory
from gravelight.story.writer import as_toml

SEEDS = (1, 2, 3)
PASS, FAIL = 2, 99  # on a d100
MINUTE = 60
ABOUT_A_NAME = ("Is it {}?", "{}?", "does {} matter", "Should we worry about {}'s part?")
OF_THE_CASE = [
    *("Is she the one?", "Did he do it?", "Is he lying?", "Is the killer in this room?"),
    *("Can it cross water?", "Is it here?", "Will it come tonight?", "Was she at home on Sunday?"),
    *("Is our theory right?", "Is there a clue here?", "Are the graves disturbed?"),
    *("Has he left town?", "Would garlic help?", "Is the answer the second?", "Is he innocent?"),
]
COLOUR = ["Is it raining?", "Does she offer us a chair?", "Is the door locked?", "Is he busy?"]


@cache
def written(seed):
    request = Request(seed, tuple(gather(blank_case(), None)))
    return draft_case(request, choose_pairing(request, bundled()))


def loaded(text):
    return load(Path("adventure.toml"), vocabulary_of, Memory({"adventure.toml": text}))


@cache
def adventure_of(seed):
    return loaded(written(seed).text)


@cache
def in_skerrow(plot):
    request = Request(1, tuple(gather(blank_case(), None)), setting="skerrow", plot=plot)
    return loaded(draft_case(request, choose_pairing(request, bundled())).text)


def begun(seed=1, adventure=None):
    game = Game.start(adventure or adventure_of(seed), seed=seed, sealed=True)
    see_through(game)
    return game


def see_through(game):
    """Answer until a line is wanted again, backing out of whatever allows it."""
    events = []
    while (prompt := game.prompt) and not isinstance(prompt, LinePrompt):
        quick = [each for each in prompt.options if each.id in ("auto", "done", "back", "not-yet")]
        events += game.answer(next(iter(quick or prompt.options), "1"))
    return transcribe(events)


def told(game, line, *faces):
    game.take_dice(faces, None)
    return transcribe(game.answer(line))


def run_of(game):
    return game._halt.run


def clock(game):
    return game.position.state.clock


def places_of(seed):
    return [each.name for each in written(seed).pairing.setting.keys.places.values()]


def clues_at(seed, where):
    """Return the ids of the clues whose `where` begins so."""
    handouts = written(seed).draft.data["handouts"].items()
    return {id for id, each in handouts if each.get("where", "").lower().startswith(where.lower())}


def at_a_place_with_clues():
    game, place = begun(), max(places_of(1), key=lambda each: len(clues_at(1, each)))
    game.answer(f"go {place}")
    return game, clues_at(1, place)


def with_a_witness():
    """A suspect always has an account of themselves to give."""
    game, draft = begun(), written(1).draft
    person = draft.setting.people[id := draft.truth.suspects[0]]
    game.answer(f"go {draft.setting.places[person.place].name}")
    return game, id, clues_at(1, person.short_name)


def found(game):
    return {each.id for each in game.casebook().clues}


def sweep(game, seed):
    """Search and question everywhere until nothing more is found, with the clock held."""
    start, known = clock(game), None
    while known != (known := game.handouts):
        for place in places_of(seed):
            with suppress(NotNow):  # the party may be there already
                game.answer(f"go {place}")
            for line in ["search", *(f"question {id}" for id in answers.present(run_of(game)))]:
                game.alter(clock=start)
                told(game, line, PASS)
    game.take_dice((), seed)


def test_prose_is_kept_and_takes_no_time():
    game = begun()
    before = clock(game)
    assert "We stood about." in told(game, "We stood about.")
    assert clock(game) == before


def test_a_reply_of_one_paragraph_is_not_taken_for_the_players_own_prose():
    game, id, _ = with_a_witness()
    playthrough = Playthrough.begin(game)
    lines = ("We waited.", f"show b1 to {written(1).draft.setting.people[id].name}")
    assert [playthrough.answer(each)[0].role for each in lines] == ["prose", None]


def test_a_failed_search_costs_time_and_a_success_deals_a_clue_of_that_place():
    game, clues = at_a_place_with_clues()
    before = clock(game)
    told(game, "search", FAIL)
    assert (found(game), clock(game) - before) == (set(), 30 * MINUTE)
    told(game, "search", PASS)
    assert len(found(game)) == 1
    assert found(game) <= clues
    assert clock(game) - before > 30 * MINUTE


@pytest.mark.parametrize("line", ["question {}", "do talk to {}"])
def test_a_witness_tells_a_clue_only_on_a_success(line):
    game, id, clues = with_a_witness()
    person = written(1).draft.setting.people[id]
    for _ in range(2):  # the first time is also their meeting
        told(game, line.format(person.name), FAIL)
    assert not found(game)
    told(game, line.format(person.name), PASS)
    [clue] = game.casebook().clues
    assert clue.id in clues
    assert person.short_name.lower() in clue.origin.lower()


def test_a_clue_is_shown_by_its_number():
    game, id, _ = with_a_witness()
    told(game, f"question {id}", PASS)
    game.answer(f"show 1 to {written(1).draft.setting.people[id].name}")
    assert game.casebook().clues[0].shown_to


def test_no_menu_gives_a_clue_without_a_roll():
    game, clues = at_a_place_with_clues()
    game.answer("do")
    assert not [e for e in game.prompt.options if e.id.rpartition("/")[2] in clues]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_case_is_solved_and_ended_by_its_commands(seed):
    game = begun(seed)
    for question in ("what", "who", "how", "where"):
        if question in ("what", "how"):
            sweep(game, seed)
        [answer] = theories.still_possible(run_of(game), question)
        game.answer(f"theory {question}")
        game.answer(answer)
        see_through(game)
    assert game.ending
    assert all("You were right" in transcribe(each.solution) for each in game.debrief()[:4])


def test_the_nights_come_however_long_the_party_waits_and_then_it_is_over():
    game, story = begun(), ""
    while game.prompt:
        story += told(game, "time 5d") + see_through(game)
    nights = re.findall(r"== (\w+day) night", story)
    assert list(dict.fromkeys(nights)) == ["Monday", "Tuesday", "Wednesday"]


def test_a_lair_is_not_a_place_to_stroll_to():
    game = begun()
    for lair in written(1).draft.setting.lairs.values():
        with pytest.raises(BadAnswer, match="type theory"):
            game.answer(f"go {lair.name}")


def asked(game, question):
    """Return the oracle's reply, and whether it rolled."""
    trial = game.copy()
    events = trial.answer(f"ask even {question}")
    return transcribe(events[1:]), run_of(trial).dice != run_of(game).dice


def is_refused(game, question):
    reply, rolled = asked(game, question)
    return "Oracle: sealed." in reply and not rolled


def test_a_name_that_looks_like_a_commonplace_word_is_still_the_cases():
    text = written(1).text + '[people.tak]\nname = "Tak"\n'
    game = begun(adventure=loaded(text))
    assert is_refused(game, "Is tak busy?")
    assert not is_refused(game, "Does he take sugar?")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_oracle_answers_nothing_about_a_candidate_a_person_or_a_creature(seed):
    game, case = begun(seed), written(seed)
    game.answer("theory what")
    game.answer(case.draft.truth.creature)
    see_through(game)
    people = [case.pairing.opening.dead, *case.draft.setting.people.values()]
    names = [
        *(each.name for question in game.casebook().questions for each in question.candidates),
        *(name for each in people for name in (each.name, each.short_name.lower())),
        *(f"{each.name}s" for each in lore().creatures.values()),
    ]
    questions = [ABOUT_A_NAME[n % 4].format(name) for n, name in enumerate(names, seed)]
    assert [each for each in (*questions, *OF_THE_CASE) if not is_refused(game, each)] == []


def test_the_oracle_gives_no_yes_or_no_to_what_a_dealt_clue_says():
    game, _ = at_a_place_with_clues()
    told(game, "search", PASS)
    [clue] = game.casebook().clues
    sentences = [e for each in clue.paragraphs for e in each.text.split(". ") if e.count(" ") > 6]
    assert sentences
    for each in (clue.title, *sentences):
        assert is_refused(game, f"So {each}?"), each
    assert any(f"clue 1, “{clue.title}”" in asked(game, each)[0] for each in sentences)


def test_one_word_of_a_clue_brings_up_what_it_says_before_any_roll():
    data = written(1).draft.data
    clue = {"title": "His coat", "text": "It is damp. Both pockets are full of gravel."}
    game = begun(adventure=loaded(as_toml({**data, "handouts": {**data["handouts"], "x": clue}})))
    game.alter(known=(*game.handouts, "x"))
    assert "Clue 1: Both pockets are full of gravel." in told(game, "ask Are his pockets empty?")
    assert "The clue stands." in told(game.copy(), "same")
    assert "Oracle (even): Yes" in told(game, "other", 14)


def test_the_oracle_replies_alike_whatever_the_truth_and_the_clues_to_come():
    data = written(1).draft.data
    other = {**data, "questions": {}, "handouts": dict(data["handouts"])}
    for id, question in data["questions"].items():
        wrong = next(each for each in question["candidates"] if each != question["answer"])
        other["questions"][id] = {**question, "answer": wrong}
    unread = [id for id in data["handouts"] if id not in begun().handouts]
    other["handouts"] |= {id: {"title": "Blank", "text": "Blank."} for id in unread}
    one, two = begun(), begun(adventure=loaded(as_toml(other)))
    questions = [
        *(f"{data['handouts'][id]['title']}?" for id in unread),
        *(f"{e}?" for each in data["questions"].values() for e in each["candidates"].values()),
    ]
    replies = [asked(one, each) for each in questions]
    assert replies == [asked(two, each) for each in questions]
    assert {rolled for _, rolled in replies} == {True, False}


@pytest.mark.parametrize("question", COLOUR)
def test_the_oracle_still_decides_what_is_only_colour(question):
    assert "Oracle (even): Yes" in told(begun(), f"ask {question}", 14)


def test_events_are_the_harmless_ones():
    game = begun()
    harmless = [row.text for row in system_tables(game.system, SEALED_FILE)["event"].rows]
    text = told(game, "event")
    assert any(each in text for each in harmless)


def test_nothing_typed_brings_on_or_names_the_cases_own_creatures_and_things():
    game, data = begun(), written(1).draft.data
    offered = {*game.prompt.complete("fight "), *game.prompt.complete("give ")}
    assert "fight wolf" in offered
    assert not offered & {f"give {id}" for id in data["items"]}
    for id in data["creatures"]:
        assert f"fight {id}" not in offered
        for typed in (id, f"{id}x"):
            with pytest.raises(BadAnswer, match=f"^there is no creature '{typed}'$"):
                game.answer(f"fight {typed}")
    with pytest.raises(BadAnswer, match="cannot be fought"):
        game.answer(f"fight {written(1).draft.truth.culprit}")


@pytest.mark.parametrize(
    "line",
    [
        *("take torch", "take garlic", "give garlic to paul", "thing stake", "fall garlic"),
        *("spook lodger", "leave lodger", "person Lodger", "give lodger to paul"),
    ],
)
def test_the_reply_to_a_line_is_the_same_whatever_the_creature(line):
    def reply(plot):
        try:
            return told(begun(adventure=in_skerrow(plot)), line)
        except BadAnswer as error:
            return str(error)

    assert reply("lodger") == reply("unclaimed")


def test_the_players_own_garlic_is_not_the_cases():
    game = begun(adventure=in_skerrow("lodger"))
    told(game, "give garlic to paul")
    [own] = game.carried["paul-wysocki"]
    assert own not in in_skerrow("lodger").items
    told(game, "take garlic")
    assert not game.carried.get("paul-wysocki")


def test_every_example_in_the_help_runs_or_is_refused_in_words():
    opening, ran = with_a_witness()[0], set()
    for command in sealed_commands_of(opening.system).values():
        for line in command.examples[:1]:
            game = opening.copy()
            try:
                game.answer(line)
            except BadAnswer:
                continue
            is_queried = "keep" in [each.id for each in game.prompt.options]
            ran |= set() if is_queried else {command.word}
            see_through(game)
    assert {"check", "fear", "fight", "give", "scene", "sleep", "meet", "help", "do"} <= ran
    assert not ran & {"end", "defeat", "learn", "investigate", "what", "money"}


def test_an_adventure_that_is_no_mystery_is_refused():
    with pytest.raises(GravelightError, match="cannot be played sealed"):
        Game.start(load_adventure("warwick-house"), sealed=True)
