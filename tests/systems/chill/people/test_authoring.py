"""People in fights and saves, and before the authors' tools."""

import json

import pytest

from gravelight import Game, load_adventure
from gravelight.storage.plain_data import dump_state, restore_state
from tests.docs.pages import blocks
from tests.systems.chill.conftest import Scene
from tests.systems.chill.people.asking import choice, value

BARLOW = '[people.barlow]\nname = "Officer Barlow"\n'


@pytest.mark.parametrize(
    ("step", "person", "message"),
    [
        ('lie = "barlw"', "", "there is no person 'barlw'; did you mean 'barlow'?"),
        ('lie = "barlow", who = "each"', "", "one envoy does the talking in 'lie', not each"),
        ('bribe = "barlow"', "", "'sum' is missing here"),
        ('parley = "wolf"', "", "'wolf' has no mind to parley with"),
        ('parley = "animated-corpse"', "", "'animated-corpse' has no mind to parley with"),
        ('spook = "ghoul"', "", "'spook' is for an animal, and 'ghoul' is not one"),
        ('spook = "horse", ridden = true', "", "'ridden' needs a 'master' to ride it"),
        ('arrest = "each", sum = 5', "", "a bribe at a trial needs both a 'judge' and a 'sum'"),
        ('aid = "money"', "", "a call for money needs its 'sum'"),
        ('aid = "money", sum = 10001', "", "S.A.V.E. sends 10,000 at most"),
        ('aid = "contacts", sum = 1', "", "only a call for money has a 'sum'"),
        ('attitude.barlow = "bord"', "", "'bord' is not allowed here; did you mean 'bored'?"),
        ('meet = "barlow"', "abilities.LUCK = 5", "no one but an envoy has Luck"),
        (
            'meet = "barlow"',
            'rank = "guard"\nprice = 4',
            "a person has a 'rank' or a 'price', not both",
        ),
        (
            'say = "."',
            '[people.ghost]\nname = "G"',
            "'ghost' is already the id of a creature; choose another",
        ),
    ],
)
def test_what_is_refused(refusal, step, person, message):
    assert refusal(f"{{ {step} }}", more=BARLOW + person) == [message]


def test_a_person_is_a_foe_who_is_past_talking_once_felled(start):
    story = BARLOW + 'abilities.STA = 1\n[nodes.start]\ntext = "Here."\n'
    story += choice("Fight", 'fight.foes = "barlow"') + choice("Ask", 'request = "barlow"')
    scene = Scene(start(story)).choose("Fight", "auto")
    assert value(scene, "felled('barlow')")
    assert scene.detail("Ask") == "Officer Barlow is past talking"
    assert scene.world.awards == ()


def test_a_person_is_an_ally_with_their_own_weapon(talk):
    step = 'fight = { foes = "rat", allies = "barlow", fear = false, surprise = false }'
    rat = '[creatures.rat]\nbase = "rat"'
    fight = talk(step, person='weapons = "revolver"', more=rat).choose("Try").world.fight
    barlow = next(each for each in fight.others if each.id == "barlow")
    assert (fight.stances["barlow"].side, barlow.weapons) == ("party", ("revolver",))


@pytest.mark.parametrize(
    ("keys", "codes"), [("", ["one-failure-locks-victory"]), ("retry = true", [])]
)
def test_the_deep_check_knows_that_a_refusal_stands(gravelight, write_story, keys, codes):
    story = BARLOW + '[nodes.start]\ntext = "Here."\n' + choice("Go", 'goto = "home"')
    story += choice("Ask", f'request = "barlow"\n{keys}\non.success = "in"')
    story += '[nodes.in]\ntext = "In."\nending = "victory"\n'
    story += '[nodes.home]\ntext = "Home."\nending = "other"\n'
    report = json.loads(gravelight("check", write_story(story), "--deep", "--json").stdout)
    assert [fault["code"] for fault in report["faults"]] == codes


def example_story(write_story, block):
    first = block.text.split("[nodes.")[1].split("]")[0]
    return write_story(f'[nodes.start]\ntext = "Begin."\ngoto = "{first}"\n{block.text}')


EXAMPLES = pytest.mark.parametrize(
    "block", blocks("authors/chill/people.md"), ids=lambda block: block.place
)


@EXAMPLES
@pytest.mark.parametrize("policy", ["random", "careful"])
def test_bots_finish_each_example(gravelight, write_story, block, policy):
    path, party = example_story(write_story, block), "gina-diamond,jamie-oriley"
    options = ("--runs", 15, "--jobs", 1, "--policy", policy, "--party", party, "--json")
    report = json.loads(gravelight("playtest", path, *options).stdout)
    assert (report["stuck"], sum(report["endings"].values())) == (0, 15)


@EXAMPLES
def test_every_state_on_the_way_can_be_saved(write_story, block):
    game = Game.start(load_adventure(example_story(write_story, block)), ["gina-diamond"], seed=3)
    while game.prompt:
        game.answer(game.prompt.options[0])
        state = game.position.state
        assert restore_state(dump_state(state, game.system), game.system) == state


def test_an_ally_who_is_killed_is_past_talking_too(start):
    story = BARLOW + 'abilities.STA = 1\n[nodes.start]\ntext = "Here."\n'
    story += '[creatures.brute]\nbase = "wolf"\nattack = 999\nattacks = 10\nhunts = "weakest"\n'
    fight = 'foes = "brute", allies = "barlow", fear = false, surprise = false, tease = 1'
    story += choice("Fight", f"fight = {{ {fight} }}", "lost")
    assert value(Scene(start(story)).choose("Fight", "auto"), "felled('barlow')")


def test_a_threats_own_fight_is_followed_by_its_failure(start):
    story = BARLOW + 'abilities.STA = 1\n[nodes.start]\ntext = "Here."\n'
    story += choice("Bully", 'threaten = "barlow"', "failure") + choice("Wait", 'time = "1h"')
    scene = Scene(start(story, dice=[99])).choose("Bully", "auto")
    assert (scene.notes[-1], scene.said) == ("The fight is won.", ["failure"])


@pytest.mark.parametrize(("how", "told"), [("destroyed", "overcome"), ("driven off", "driven off")])
def test_a_servant_is_worth_fifty_however_overcome_and_is_no_kind_of_creature(talk, how, told):
    scene = talk(f'defeat = "barlow"\nhow = "{how}"', person="insight = 50").choose("Try")
    assert [(e.reason, e.points) for e in scene.world.awards] == [(f"Officer Barlow {told}", 50)]
    assert scene["smythe"].beaten == ()
