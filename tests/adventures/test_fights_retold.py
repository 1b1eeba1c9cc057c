"""What a player of the bundled fights is told, in the story view."""

from gravelight import Game, load_adventure
from gravelight.core.events import Answer
from gravelight.core.retelling.story import Retelling
from gravelight.engine.fight_menu import AUTO
from gravelight.play.playthrough import Playthrough
from gravelight.play.retold_page import Reteller


def fight(id, node, seed):
    return Playthrough.begin(Game.start(load_adventure(id), seed=seed, start={"node": node}))


def on_auto(playthrough):
    events = playthrough.play("auto", auto_stops=True, asks_who=False)
    news = Reteller().page_of(playthrough).news
    return events, " ".join(each.text for each in news if isinstance(each, Retelling))


def test_auto_stops_for_one_who_came_near_death_and_was_healed_and_tells_of_the_blow():
    for seed in range(60):
        events, told = on_auto(game := fight("cast-offs", "drill-fight", seed))
        if "came near death" in game.auto.pause:
            break
    assert "came near death" in game.auto.pause
    assert not any(each.is_near_death for each in game.game.statuses())
    assert "(−24 Toughness; " in told
    assert {each.text for each in events if isinstance(each, Answer)} == {AUTO.label}


def test_a_parry_shows_its_cost_and_a_second_attack_says_so():
    game, summaries = fight("cast-offs", "drill-fight", 1).game, set()
    while game.board():
        summaries |= {(each.id, each.summary.split(" · ")[-1]) for each in game.prompt.options}
        holds = game.prompt.text == "Go Time: Maud has 1 Action"  # to have it for a parry
        game.answer("pass" if holds else game.prompt.sensible or game.prompt.options[0])
    assert ("parry", "1 Action") in summaries
    assert any(words == "second shot this round" for _, words in summaries)


def test_the_sleepwalkers_are_told_by_the_names_that_the_prose_gave_them():
    game = fight("the-quiet-hour", "the-walkers", 4)
    assert "with Gene Olson and the Dairy Bar girl." in Reteller().page_of(game).entries[-1].text
    while not any(isinstance(e, Retelling) for e in Reteller().page_of(game).news) or not game.turn:
        game.answer(game.game.prompt.options[0])
    told = Reteller().page_of(game).news[-1].text
    assert ("Gene Olson" in told, "sleepwalker" in told.lower()) == (True, False)


def test_a_harn_goal_shows_how_long_is_left_and_a_blow_has_no_jargon():
    game = fight("lych-way", "last-yards", 1).game
    game.answer("Heave")
    assert game.board().figures[0].plainly == "busy, 2 turns to go"
    while not (blows := [each for each in game.prompt.options if each.id.startswith("strike")]):
        game.answer(game.prompt.sensible or game.prompt.options[0])
    assert ("EML" in blows[0].detail, "EML" in blows[0].breakdown) == (True, False)


def test_the_pieces_of_a_round_that_have_been_read_become_one_paragraph():
    game = fight("lych-way", "toll-fight", 1)
    while game.game.board().title != "Round 3" or not Reteller().page_of(game).news:
        game.answer(game.game.prompt.sensible or game.game.prompt.options[0])
    page = Reteller().page_of(game)
    before, after = (
        [e.text for e in p.entries if isinstance(e, Retelling)] for p in (page, page.compacted())
    )
    assert len(after) < len(before)
    assert (" ".join(after), page.compacted().news) == (" ".join(before), page.news)
