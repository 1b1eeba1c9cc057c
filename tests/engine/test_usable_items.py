import pytest

from gravelight import Game, load_adventure
from gravelight.core.errors import FileRefused
from gravelight.engine.registry import installed_systems
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves

PAIR = ("paul-wysocki", "cindy-cohen")
STORY = """
vars = {{ uses = 0, user = "" }}
items.bell = {{ name = "Bell", {keys} }}
nodes.end = {{ text = ".", ending = "other" }}
nodes.tower = {{ text = "A tower.", choices = [{{ text = "Leave", goto = "end" }}] }}

[nodes.start]
text = "A hall."
do = [{do}]
choices = [
  {{ text = "Leave", goto = "end" }},
  {{ text = "Speak", ask = "What?", on.other = [] }},
  {{ text = "Climb", goto = "tower" }},
]
"""
RING = 'do = [{ add.uses = 1 }, { set.user = "{actor.name}" }]'


def story(keys=RING, do='{ give = "bell" }'):
    return STORY.format(keys=keys, do=do)


def labels(game):
    return [each.label for each in game.prompt.options]


@pytest.mark.parametrize("system", installed_systems())
def test_an_item_is_offered_at_every_node_and_play_stays_there(start, system):
    game = start(story(), None, system=system)
    assert labels(game)[:4] == ["Leave", "Speak", "Climb", "Use: Bell"]
    assert [event.type for event in game.answer("Use: Bell")] == ["answer"]
    game.answer("Climb")
    game.answer("Use: Bell")
    assert (game.node, game.vars["uses"]) == ("tower", 2)


def test_it_is_not_offered_before_it_is_found_or_once_it_is_used_up(start):
    assert "Use: Bell" not in labels(start(story(do="")))
    game = start(story('stack = true, do = [{ take = "bell" }]', '{ give = "bell", amount = 2 }'))
    game.answer("Use: Bell"), game.answer("Use: Bell")
    assert "Use: Bell" not in labels(game)


def test_it_is_not_offered_within_a_step_in_a_fight_or_at_an_ending(start):
    game = start(story())
    game.answer("Speak")
    assert labels(game) == []
    game.answer("Nothing"), game.answer("Leave")
    assert game.prompt is None
    fighting = start(story(do='{ give = "bell" }, { fight.foes = "wolf" }'), PAIR, seed=2)
    assert fighting.board()
    assert "Use: Bell" not in labels(fighting)


def test_it_is_not_offered_in_a_scene_that_it_visits(start):
    body = story('do = [{ visit = "dream" }]')
    game = start(body + '[nodes.dream]\ntext = "."\nchoices = [{ text = "Wake", back = true }]')
    game.answer("Use: Bell")
    assert labels(game) == ["Wake"]
    game.answer("Wake")
    assert labels(game)[-1] == "Use: Bell"


def test_the_carrier_is_the_actor_in_its_when_its_label_and_its_steps(start):
    keys = f"""{RING}, when = "actor.has('bell') and uses < 1", label = "{{actor.name}} rings" """
    game = start(story(keys, '{ give = "bell", who = "cindy-cohen" }'), PAIR)
    game.answer("Cindy Cohen rings")
    assert game.vars["user"] == "Cindy Cohen"
    assert len(labels(game)) == 3


def test_what_the_dead_carry_is_used_by_the_living(start):
    game = start(story(do='{ give = "bell" }, { kill = "paul-wysocki" }'), PAIR)
    game.answer("Use: Bell")
    assert game.vars["user"] == "Cindy Cohen"


def test_a_fallen_party_uses_nothing(start):
    game = start('lost = "tower"' + story(do='{ give = "bell" }, { kill = "each" }'))
    assert (game.node, labels(game)) == ("tower", ["Leave"])


def test_its_check_shows_the_carriers_odds(start):
    def odds(carrier):
        do = f'{{ give = "bell", who = "{carrier}" }}'
        return (
            start(story('do = [{ check = "strength", who = "actor" }]', do), PAIR)
            .prompt.options[3]
            .detail
        )

    assert "Paul" in odds("paul-wysocki")
    assert "Cindy" in odds("cindy-cohen")


def test_it_can_open_a_node_whose_choices_are_all_shut(start):
    body = story().replace(
        'choices = [{ text = "Leave",', 'choices = [{ when = "uses > 0", text = "Leave",'
    )
    game = start(body)
    game.answer("Climb")
    assert labels(game) == ["Use: Bell"]
    game.answer("Use: Bell")
    assert labels(game) == ["Leave", "Use: Bell"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('when = "uses > 0"', "'when' is for an item that can be used; give it steps, in 'do'"),
        ('label = "Ring"', "'label' is for an item that can be used"),
        (f'label = " ", {RING}', "an item's 'label' cannot be empty"),
        ('say = "Ding."', 'go in a list: do = [{ say = "Ding." }]'),
    ],
)
def test_a_mistake_is_told_by_its_cause(write_story, keys, message):
    with pytest.raises(FileRefused) as refused:
        load_adventure(write_story(story(keys)))
    (fault,) = refused.value.faults
    assert message in fault.message


SPEAK = 'stack = true, do = [{ take = "bell" }, { ask = "Who?", on.me = [{ add.uses = 1 }] }]'
THREE = '{ give = "bell", amount = 3 }'


@pytest.fixture
def reopened(write_story, saves_folder):
    """Saves in the middle of the item's steps, and opens that under the item's new keys."""

    def reopen(keys):
        game = Game.start(load_adventure(write_story(story(SPEAK, THREE))), PAIR)
        playthrough = Playthrough.begin(game)
        playthrough.answer("Use: Bell")
        Saves(saves_folder).save(playthrough, "ringing")
        adventure = load_adventure(write_story(story(keys, THREE)))
        return Playthrough.load(Saves(saves_folder).find("ringing"), adventure)

    return reopen


@pytest.mark.parametrize("keys", [SPEAK, SPEAK.replace("Who?", "Who is it?") + ', label = "Ring"'])
def test_a_save_within_its_steps_goes_on_even_if_they_are_reworded(reopened, keys):
    playthrough = reopened(keys)
    assert not playthrough.rewound
    playthrough.answer("me")
    assert playthrough.game.vars["uses"] == 1
    assert "Bell ×2" in playthrough.game.statuses()[0].gear


@pytest.mark.parametrize("keys", [SPEAK.replace("= 1", "= 2"), "stack = true"])
def test_a_save_within_steps_that_have_changed_opens_before_the_item_was_used(reopened, keys):
    playthrough = reopened(keys)
    assert playthrough.rewound
    assert playthrough.game.is_at_a_choice
    assert "Bell ×3" in playthrough.game.statuses()[0].gear
