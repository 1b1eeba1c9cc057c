"""The one fight menu, and what holds of it in every rule system."""

from contextlib import suppress

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bots import CarefulBot
from gravelight.core.dice import Dice
from gravelight.core.events import Note
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.core.referee import Question, Referee
from gravelight.engine import machine
from gravelight.engine.fight_menu import AUTO, Chooser, Menu
from gravelight.engine.run import Run

ADVENTURES = {
    "chill": "low-water",
    "cryptcrawl": "cast-offs",
    "harn": "lych-way",
    "unisystem": "the-quiet-hour",
}
TONES = {"The fight is won.": "good", "The party gets away.": "bad", "The fight is lost.": "bad"}


def larder():
    def apples():
        yield Option("green", "Green"), "a green apple"

    yield Option("bread", "Bread"), "a loaf"
    yield Option("soup", "Soup"), lambda: "soup, made to order"
    yield Option("apples", "Apples…", key="o"), Menu("Which?", apples)


def choose(*answers, **settings):
    chooser = Chooser(Referee(Dice(0), answers), **settings)
    return chooser.choose(Menu("Eat", larder)), chooser.auto


def offered(*answers, **settings):
    with pytest.raises(Question) as raised:
        choose(*answers, **settings)
    prompt = raised.value.prompt
    return prompt.text, [option.id for option in prompt.options]


@pytest.mark.parametrize(
    ("answers", "result"),
    [
        (["bread"], ("a loaf", "")),
        (["soup"], ("soup, made to order", "")),
        (["apples", "green"], ("a green apple", "")),
        (["apples", "back", "bread"], ("a loaf", "")),
        (["auto-round"], (None, "round")),
        (["apples", "auto"], (None, "fight")),
    ],
)
def test_answers_lead_to_a_value_or_to_auto(answers, result):
    assert choose(*answers) == result


def test_nothing_is_asked_while_auto_plays():
    assert choose(auto="round") == (None, "round")


def test_every_menu_ends_with_auto_and_a_submenu_has_a_way_back():
    assert offered() == ("Eat", ["bread", "soup", "apples", "auto-round", "auto"])
    assert offered("apples") == ("Which?", ["green", "back", "auto-round", "auto"])
    assert offered("apples", auto_round_in_submenus=False)[1] == ["green", "back", "auto"]


def test_back_is_highlighted_in_a_submenu_with_nothing_sensible():
    with pytest.raises(Question) as raised:
        choose("apples")
    assert raised.value.prompt.sensible.id == "back"


def test_a_bot_that_takes_the_advice_has_no_entries_worked_out():
    referee = Referee(Dice(0))
    referee.player = lambda prompt, told: prompt.advise()
    chooser = Chooser(referee)
    assert chooser.choose(Menu("Eat", lambda: pytest.fail("worked out"))) is None
    assert chooser.auto_to_the_end


@pytest.mark.parametrize("system", ADVENTURES)
def test_a_fight_ends_with_good_or_bad_news(system):
    game, bot = Game.start(load_adventure(ADVENTURES[system]), seed=1), CarefulBot(1)
    told, endings = game.opening, []
    while not endings:
        told = game.answer(bot(game.prompt, list(told)))
        endings = [e for e in told if isinstance(e, Note) and e.text in TONES]
    assert endings[0].tone == TONES[endings[0].text]


class Enough(Exception):
    pass


class Recorded(Run):
    """Notes how things stand at each question. `answer` is handed the function that builds it."""

    def __init__(self, game, answer):
        super().__init__(game.adventure, game.system, game.origin)
        self.answer, self.history = answer, []
        self.player = lambda reply, told: reply

    def ask(self, prompt):
        reply = self.answer(prompt)
        self.history.append((self.snapshot(), self.dice, list(self.events)))
        return super().ask(lambda: reply)

    def play(self):
        with suppress(Enough):
            machine.play(self, self.check_between_actions)
        return self.history

    def check_between_actions(self, change):
        fight = self.state.world.fight
        assert fight is None or fight.asking == ""


class Reader(CarefulBot):
    """Reads all of every prompt. It gives its own orders in a fight, and stops after enough."""

    def __init__(self, seed, most):
        super().__init__(seed)
        self.answers, self.orders_left = [], most

    def answer(self, build, told):
        prompt = build()
        assert all(isinstance(option.detail, str) for option in prompt.options)
        reply = self(prompt, told)
        if AUTO in prompt.options:
            if not self.orders_left:
                raise Enough
            self.orders_left -= 1
            reply = self.pick([each.id for each in prompt.options if each != AUTO])
        self.answers.append(reply)
        return reply


@pytest.mark.parametrize("seed", [0, 1, 3])  # each meets a fight
@pytest.mark.parametrize("system", ADVENTURES)
def test_building_and_reading_a_prompt_changes_nothing(system, seed):
    game, reader = Game.start(load_adventure(ADVENTURES[system]), seed=seed), Reader(seed, 60)
    assert game.adventure.header.system == system
    read = Recorded(game, lambda build: reader.answer(build, read.events))
    with_prompts = read.play()
    assert reader.orders_left < 55

    def without_looking(build):
        if not reader.answers:
            raise Enough
        return reader.answers.pop(0)

    assert Recorded(game, without_looking).play() == with_prompts


def test_an_extra_option_is_listed_only_for_a_person_but_can_be_taken_by_anyone():
    extra = Option("orders", "Stand ready", is_extra=True)
    prompt = OptionPrompt("", (Option("stab", "Stab"), extra))
    assert [each.id for each in prompt.all_options] == ["stab"]
    assert [each.id for each in prompt.with_extras().options] == ["stab", "orders"]
    assert [prompt.accept(each).value for each in ("Sta", "Stan", "orders")] == [
        "stab",
        "orders",
        "orders",
    ]
