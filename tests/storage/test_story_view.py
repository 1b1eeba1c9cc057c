"""A game in the story view: its page, Auto, who tries and "/do", through saves, undo and flows."""

import json
from random import Random

import pytest

from gravelight.core.events import Answer, Heading, Scene
from gravelight.core.prompts import NumberPrompt
from gravelight.core.retelling.story import Retelling
from gravelight.engine.fight_menu import AUTO, is_in_a_fight
from gravelight.play import unasked
from gravelight.play.flows.runner import run_flow
from gravelight.play.flows.writer import flow_of, write_flow
from gravelight.play.page import LONGEST_PAGE
from gravelight.play.playthrough import Playthrough
from gravelight.play.preview import Preview
from gravelight.play.retold_page import Reteller
from gravelight.play.saves import Saves
from gravelight.storage.library import bundled, load_adventure

PARTY = ("robert-samuels", "paul-wysocki")
NEW_FIELDS = ("beat", "role", "round")  # of events, which the first release's logs lack
YARD = """
    [nodes.start]
    title = "The yard"
    text = "A yard."
    choices = [
      { text = "Heave", do = [{ say = "You spit." }, { check = "strength", on.success = "shed" }] },
      { text = "Reach in", check = "strength", who = "choose" },
      { text = "Dig", fight = { foes = ["animated-corpse", "animated-corpse"], fear = false } },
      { text = "Twice", do = [
        { fight = { foes = "wolf", fear = false, surprise = false } },
        { fight = { foes = "wolf", fear = false, surprise = false } },
      ] },
      { text = "Porch", goto = "porch" },
    ]
    [nodes.porch]
    title = "The shed"
    text = "A step."
    goto = "shed"
    [nodes.shed]
    title = "The shed"
    text = "Dark."
    choices = [{ text = "Out", goto = "start" }]
"""


@pytest.fixture
def yard(start):
    return lambda kind=Playthrough, **dice: kind.begin(start(YARD, PARTY, **dice))


def play(playthrough, *answers, asks_who=False):
    for answer in answers:
        playthrough.play(answer, auto_stops=True, asks_who=asks_who)
    return playthrough


def page(playthrough):
    return Reteller().page_of(playthrough)


def reloaded(playthrough, folder):
    saves = Saves(folder)
    return Playthrough.load(saves.find(str(saves.save(playthrough, "kept"))))


def replayed(playthrough, folder):
    path = folder / "game.flow.toml"
    flow = flow_of(playthrough, path)
    assert not flow.load
    write_flow(flow, path)
    return flow.answers, run_flow(path).playthrough.game.position


def test_the_strongest_heaves_unasked_and_the_words_before_it_stay(yard, tmp_path):
    game = play(yard(dice=[1]), "Heave")
    assert (game.game.node, game.game.last_answer) == ("shed", "paul-wysocki")
    said = [each.text for each in page(game).news if hasattr(each, "text")]
    assert said[:2] == ["Heave", "You spit."]
    assert [each for each in page(game).entries if isinstance(each, Answer)] == [
        Answer("", "Heave")
    ]
    answers, position = replayed(game, tmp_path)
    assert (answers[1:], position) == (["paul-wysocki"], game.game.position)


@pytest.mark.parametrize("kind", [Playthrough, Preview])
def test_an_unasked_answer_is_undone_with_the_one_before(yard, kind):
    game = play(yard(kind), "Heave")
    heaved = page(game)
    play(game, "/do").undo()
    assert (game.turn, page(game)) == (2, heaved)
    assert [each.answer.text for each in game.earlier_prompts()] == ["Heave"]
    game.undo()
    assert game.turn == 0


@pytest.mark.parametrize(("answer", "asks_who"), [("Heave", True), ("Reach in", False)])
def test_the_player_or_the_author_can_ask_to_choose(yard, answer, asks_who):
    prompt = play(yard(), answer, asks_who=asks_who).game.prompt
    assert (prompt.text, prompt.sensible.id) == ("Who tries?", "paul-wysocki")


def test_do_and_back_leave_no_trace_and_are_saved_undone_and_exported(yard, tmp_path):
    game = yard()
    before = page(game).entries
    loaded = reloaded(play(game, "/do"), tmp_path)
    assert loaded.game.prompt.back
    assert page(loaded).entries == page(play(loaded, "back")).entries == before
    assert replayed(loaded, tmp_path) == (["/do", "back"], loaded.game.position)
    game.undo()
    assert game.game.is_at_a_choice


def test_orders_and_submenus_leave_the_last_round_as_the_new_part(yard, tmp_path):
    game = play(yard(), "Dig", "auto-round", "auto-round")
    told = page(game)
    assert [type(each) for each in told.news] == [Heading, Retelling]
    assert told.news[0].text == "Round 2"
    play(game, *["other", "back"] * (LONGEST_PAGE // 2 - 1))
    for each in (game, reloaded(game, tmp_path)):
        after = page(each)
        assert (after.entries[after.new_from :], after.is_news) == (told.news, False)


def test_a_round_reads_the_same_after_a_load_and_after_an_undo(yard, tmp_path):
    game = play(yard(), "Dig", "auto-round", "auto-round")
    told = page(game)
    assert any(event.beat for event in told.news[1].events)
    loaded = reloaded(game, tmp_path)
    assert page(loaded) == told
    play(loaded, "auto-round").undo()
    assert page(loaded) == told


def test_a_log_with_no_beats_or_roles_is_told_much_as_it_stands(yard, tmp_path):
    game = play(yard(), "Dig", "auto-round", "auto-round", "auto-round")
    save = Saves(tmp_path).find(str(Saves(tmp_path).save(game, "kept")))
    log = tmp_path / save.progress.log

    def as_released(table):
        return {k: v for k, v in table.items() if "type" not in table or k not in NEW_FIELDS}

    lines = [json.loads(line, object_hook=as_released) for line in log.read_text().splitlines()]
    log.write_text("".join(json.dumps(e, separators=(",", ":")) + "\n" for e in lines))
    (older := Playthrough.load(save)).undo()
    last = [each for each in page(older).news if isinstance(each, Retelling)][-1]
    assert not any(event.beat for event in last.events)
    assert "corpse" in last.text.lower()
    assert "rolled" not in last.text


def near_death(playthrough):
    return {each.short_name for each in playthrough.game.statuses() if each.is_near_death}


def test_auto_stops_at_the_first_round_that_leaves_someone_near_death(yard, tmp_path):
    game, by_hand = play(yard(seed=2), "Dig"), play(yard(seed=2), "Dig")
    while not near_death(play(by_hand, "auto-round")):
        pass
    play(game, "auto")
    assert game.turn > 3
    assert game.game.position == by_hand.game.position
    heading, _, pause = page(game).news
    assert heading.text.startswith("Rounds 1 to ")
    assert all(name in pause.text for name in near_death(game))
    assert replayed(game, tmp_path)[1] == game.game.position
    assert not unasked.Auto.begin(game.game).after(game.game).pause  # not twice for one person
    stopped_at = game.turn
    assert Saves(tmp_path).undo(play(game, "auto")) == "Took back 1 answer."
    assert game.turn == stopped_at
    game.undo()
    assert game.turn == 1


def test_auto_does_not_run_on_into_the_next_fight(yard):
    game = play(yard(), "Twice", "auto")
    assert (game.game.board().title, game.auto.pause) == ("Round 1", "")


def test_auto_pauses_in_a_fight_that_goes_on_and_on(yard, monkeypatch):
    monkeypatch.setattr(unasked, "MOST_AUTO_ANSWERS", 1)
    game = play(yard(), "Dig", "auto")
    assert game.turn == 3
    assert "neither side" in game.auto.pause


def test_auto_waits_for_real_dice_and_goes_on(yard):
    game, dice = play(yard(real_dice=True), "Dig"), Random(1)

    def roll_until_asked():
        while isinstance(prompt := game.game.prompt, NumberPrompt):
            play(game, str(dice.randint(1, prompt.highest)))

    roll_until_asked()
    play(game, "auto")
    assert isinstance(game.game.prompt, NumberPrompt)
    roll_until_asked()
    assert game.auto.pause or not game.game.board()
    assert len(game.turns_asked()) < game.turn


def test_the_full_view_gives_auto_as_one_answer(yard):
    game = play(yard(), "Dig")
    game.play("auto", auto_stops=False, asks_who=False)
    assert (game.turn, game.game.last_answer, game.game.board()) == (2, "auto", None)


def test_a_title_is_not_said_twice_running(yard):
    entries = page(play(yard(), "Porch")).entries
    assert [each.title for each in entries if isinstance(each, Scene)] == ["The shed"]


@pytest.mark.parametrize("id", bundled())
def test_in_every_adventure_auto_goes_by_rounds_and_asks_nothing(id):
    adventure = load_adventure(id)
    flows = map(run_flow, sorted((adventure.path.parent / "flows").glob("*.flow.toml")))
    game = next(
        each.playthrough
        for each in flows
        if any(isinstance(e, Answer) and e.text == AUTO.label for e in each.events)
    )
    game.undo(next(e.turn for e in game.earlier_prompts() if e.answer.text == AUTO.label))
    turn = game.turn
    play(game, "auto")
    answers = [each.get("answer") for each in game.log.entries()[::-1][: game.turn - turn]]
    assert "auto" not in answers
    assert game.auto.pause or not is_in_a_fight(game.game.prompt)
    assert game.turns_asked()[-1] == turn
