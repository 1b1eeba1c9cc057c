"""What the engine and the drivers count on, whichever the rules."""

import pytest
import tomli
import tomli_w

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bots import CarefulBot, RandomBot
from gravelight.core.dice import Dice
from gravelight.core.events import Check
from gravelight.core.narration import rolls_told
from gravelight.core.prompts import NumberPrompt
from gravelight.core.views import Query
from gravelight.engine.guide import offer
from gravelight.engine.party import between_cases, creation
from gravelight.engine.registry import find_system, installed_systems
from gravelight.engine.tutor import explanation, query_after
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.characters import Character
from gravelight.storage.library import bundled

LONGEST_GAME = 5000


@pytest.fixture(scope="module", params=installed_systems())
def name(request):
    return request.param


@pytest.fixture(scope="module")
def adventure(name):
    for id, path in sorted(bundled().items(), reverse=True):
        if tomli.loads(path.read_text("utf-8"))["system"] == name:
            return load_adventure(id)
    pytest.skip("no adventure comes with it yet")


def answers(game, bot, most=LONGEST_GAME):
    """What was told after each."""
    told = game.opening
    for _ in range(most):
        if game.prompt is None:
            return
        told = game.answer(bot(game.prompt, list(told)))
        yield told


def all_in_sight(game):
    options = [(each.id, each.label, each.detail) for each in game.prompt.options]
    return game.prompt.text, options, game.statuses(), game.board(), game.when, game.sheets()


def through_a_file(name, member):
    text = tomli_w.dumps(Character(name, member).table)
    return Character.of(tomli.loads(text), name)


@pytest.mark.parametrize("seed", range(3))
def test_a_character_made_at_random_is_legal_and_survives_its_file(name, seed):
    made = creation(find_system(name), Dice(seed), at_random=True).result
    read = through_a_file(name, made)
    assert (read.member, read.objections) == (made, [])
    assert made.name in read.text


def test_a_game_saved_at_any_prompt_goes_on_the_same(adventure, saves_folder):
    playthrough, saves = Playthrough.begin(Game.start(adventure, seed=3)), Saves(saves_folder)
    bot, told, kinds = CarefulBot(3), playthrough.game.opening, set()
    while prompt := playthrough.game.prompt:
        kind = prompt.text.split()[-1:], bool(playthrough.game.board())
        if (len(kinds) < 12 and str(kind) not in kinds) or playthrough.turn % 40 == 0:
            kinds.add(str(kind))
            saves.autosave(playthrough)
            loaded = saves.load(saves.listing()[0][0], adventure).game
            assert loaded.position == playthrough.game.position
            assert all_in_sight(loaded) == all_in_sight(playthrough.game)
        told = playthrough.answer(bot(prompt, list(told)))
    assert len(kinds) > 1


def test_every_roll_is_explained_and_has_its_odds(adventure):
    game = Game.start(adventure, seed=5)
    rolls = [roll for told in answers(game, CarefulBot(5)) for roll in rolls_told(told)]
    system = game.system
    assert any(isinstance(roll, Check) for roll in rolls)
    for roll in rolls:
        assert all(words for _, words in explanation(system.tutor, roll).rows)
        table = system.reference(roll if isinstance(roll, Check) else None)
        assert {len(row) for row in table.cells} == {len(table.columns)}
    for query in [*dict.fromkeys(query_after(system.tutor, roll) for roll in rolls)][:10]:
        assert 0 <= system.tutor.odds(query).success <= 1


def test_the_calculator_answers_at_the_ends_of_its_dials(name):
    tutor = find_system(name).tutor
    for key in tutor.keys:
        scores, against = (dial.values for dial in tutor.dials(key))
        for query in (Query(scores[0], against[-1], key), Query(scores[-1], against[0], key)):
            odds = tutor.odds(query)
            assert all(0 <= each <= 1 for each in (odds.success, *(c.odds for c in odds.chances)))


def test_the_guide_has_every_lesson_that_play_brings_up(adventure):
    game = Game.start(adventure, seed=6)
    tutor = game.system.tutor
    events = [event for told in answers(game, CarefulBot(6), 150) for event in told]
    wanted = {id for event in events for id in tutor.brings_up(event)}
    assert wanted
    assert wanted <= {lesson.id for lesson in tutor.lessons()}


def test_no_note_read_under_one_system_counts_for_another():
    read = []
    for system in map(find_system, installed_systems()):
        (first,) = offer(system, "", read)
        read.append(first.id)
        assert offer(system, "", read) == []
    assert "offer" in read  # as settings have always had it


def test_real_dice_are_asked_for(adventure):
    game, asked = Game.start(adventure, seed=7, real_dice=True), 0
    for _ in answers(game, CarefulBot(7), 150):
        asked += isinstance(game.prompt, NumberPrompt) and ": roll a d" in game.prompt.text
    assert asked


def test_a_party_comes_home_trains_and_sets_out_again(name, adventure):
    game = Game.start(adventure, seed=8)
    for _ in answers(game, CarefulBot(8)):
        pass
    assert game.ending
    home = game.homecoming()
    assert [through_a_file(name, each).member for each in home] == list(home)
    sitting, bot = between_cases(game.system, home, Dice(8)), RandomBot(8)
    for _ in range(LONGEST_GAME):
        if sitting.prompt:
            sitting.answer(bot(sitting.prompt, []))
    assert [each.id for each in sitting.result] == [each.id for each in home]
