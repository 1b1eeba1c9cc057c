import pytest

from gravelight.core.errors import BadAnswer, StoryError
from gravelight.core.events import Document, Paragraph

TWO = ("paul-wysocki", "teri-yih")
STOP = '\n[[nodes.start.choices]]\ntext = "Wait"\n'


def told(events):
    return [event.text for event in events if isinstance(event, Paragraph)]


def labels(game):
    return [option.label for option in game.prompt.options]


def test_steps_run_in_order_then_the_shorthand_then_the_goto(start):
    game = start("""
        [nodes.start]
        goto = "end"
        say = "three"
        text = "one"
        do = [{ say = "two" }, { say = "skipped", when = "false" }]
        [nodes.end]
        text = "four"
        ending = "victory"
    """)
    assert told(game.opening) == ["one", "two", "three", "four"]
    assert (game.node, game.ending, game.prompt) == ("end", "victory", None)
    with pytest.raises(BadAnswer, match="the game is over"):
        game.answer("anything")


def test_set_and_add_go_in_written_order(start):
    game = start(
        """
        [vars]
        a = 1
        b = 0
        big = false
        who = ""
        [nodes.start]
        text = ""
        ending = "other"
        do = [
          { set = { a = 5, b = "a * 2", big = "b > 9", who = "{actor.name}, a" } },
          { add = { a = -1, b = "a + roll('2d10')" } },
        ]
        """,
        dice=[3, 4],
    )
    assert game.vars == {"a": 4, "b": 21, "big": True, "who": "Paul Wysocki, a"}


HUB = """
    [vars]
    open = false
    [nodes.start]
    text = "first"
    again = "later"
    do = [{ say = "greeting", once = true }, { say = "every time" }]
    choices = [
      { text = "Pull", once = true, set.open = true },
      { text = "Hidden", when = "open" },
      { text = "Door", when = "open", locked = "Shut" },
      { text = "Round", goto = "start" },
      { text = "Forget", forget = "start", goto = "start" },
    ]
"""


def test_choices_can_be_hidden_locked_and_spent(start):
    game = start(HUB)
    shown = [(option.label, option.locked) for option in game.prompt.all_options]
    assert shown == [("Pull", ""), ("Door", "Shut"), ("Round", ""), ("Forget", "")]
    assert told(game.answer("Pull")) == []  # it goes nowhere, so the node is not run anew
    assert labels(game) == ["Hidden", "Door", "Round", "Forget"]


def test_a_node_remembers_its_visits_until_they_are_forgotten(start):
    game = start(HUB)
    game.answer("Pull")
    assert told(game.answer("Round")) == ["later", "every time"]
    assert told(game.answer("Forget")) == ["first", "greeting", "every time"]
    assert "Pull" in labels(game)


def test_twin_steps_and_twin_choices_are_spent_apart(start):
    game = start("""
        [nodes.start]
        text = ""
        do = [{ say = "a", once = true }, { say = "b", once = true }]
        choices = [
          { text = "Knock", once = true }, { text = "Knock", once = true }, { text = "Go" },
        ]
    """)
    assert told(game.opening) == ["a", "b"]
    game.answer(game.prompt.options[1])
    assert labels(game) == ["Knock", "Go"]


def test_routines_return_and_stay_drops_what_is_left(start):
    game = start(
        """
        [routines.inner]
        do = [{ say = "inner" }]
        [routines.outer]
        do = [{ call = "inner" }, { if = "false", then = "start", else = [{ stay = true }] }]
        [nodes.start]
        text = ""
        do = [{ call = "inner" }, { say = "back" }, { call = "outer" }, { say = "never" }]
        """
        + STOP
    )
    assert told(game.opening) == ["inner", "back", "inner"]
    assert labels(game) == ["Wait"]


def test_items_go_to_the_actor_and_are_taken_from_whoever_has_them(start):
    game = start(
        """
        [items.key]
        name = "Key"
        [handouts.note]
        title = "A note"
        text = "Run."
        [nodes.start]
        text = "{has('key')} {knows('note')}"
        do = [
          { give = "key", who = "teri-yih" },
          { reveal = "note" },
          { say = "{has('key')} {actor.has('key')} {knows('note')}" },
          { take = "key" },
          { say = "{has('key')}" },
        ]
        """
        + STOP,
        TWO,
    )
    assert told(game.opening) == ["false false", "true false true", "false"]
    assert game.documents() == [Document("note", "A note", (Paragraph("Run."),))]


def test_the_actor_lasts_across_nodes_and_falls_back_to_the_lead(start):
    game = start(
        """
        [nodes.start]
        text = "{actor.name}"
        pick = "Who?"
        goto = "next"
        [nodes.next]
        text = "{actor.name}, {lead.name}"
        do = [{ hurt.stamina = 99 }, { say = "{actor.name}" }]
        ending = "other"
        """,
        TWO,
    )
    assert (told(game.opening), game.prompt.text) == (["Paul Wysocki"], "Who?")
    assert told(game.answer("Teri")) == ["Teri Yih, Paul Wysocki", "Paul Wysocki"]


def test_pick_can_change_the_lead_and_asks_no_lone_envoy(start):
    story = (
        '[nodes.start]\ntext = ""\ndo = [{ pick = "?", lead = true }, { say = "{lead.name}" }]'
        + STOP
    )
    assert told(start(story, TWO).answer("teri-yih")) == ["Teri Yih"]
    assert told(start(story).opening) == ["Paul Wysocki"]


@pytest.mark.parametrize(
    ("typed", "heard"),
    [
        ("Mercy", "yes"),
        ("  the MERCY! ", "yes"),
        ("mércy", "yes"),
        ("ship", "yes"),
        ("lost", "found"),
        ("pity", "no"),
        ("", "no"),
    ],
)
def test_a_typed_answer_is_matched_loosely(start, typed, heard):
    game = start("""
        [nodes.start]
        text = ""
        ask = "What name?"
        on."mercy | the ship" = [{ say = "yes" }]
        on.lost = [{ say = "found" }]
        on.other = [{ say = "no" }]
        ending = "other"
    """)
    assert told(game.answer(typed)) == [heard]


@pytest.mark.parametrize(("lot", "value"), [(1, 1), (2, 1), (3, 2)])
def test_random_goes_by_weight(start, lot, value):
    story = """
        [vars]
        x = 0
        [nodes.start]
        text = ""
        random = [{ weight = 2, then = [{ set.x = 1 }] }, { then = [{ set.x = 2 }] }]
    """
    assert start(story + STOP, dice=[lot]).vars == {"x": value}


def test_random_wording_varies_and_moves_no_dice(start):
    story = (
        "[vars]\nx = 0\n[nodes.start]\ntext = ''\ndo = [%s{ set.x = \"roll('1d1000')\" }]" + STOP
    )
    flavour = '{ random = [{ then = [{ say = "a" }] }, { then = [{ say = "b" }] }] }, '
    games = [start(story % flavour, seed=seed) for seed in range(8)]
    assert {told(game.opening)[0] for game in games} == {"a", "b"}
    assert [game.vars for game in games] == [start(story % "", seed=seed).vars for seed in range(8)]


def test_a_loop_that_never_asks_names_its_nodes(start):
    game = start("""
        [nodes.start]
        text = ""
        choices = [{ text = "In", goto = "way" }]
        [nodes.way]
        text = ""
        goto = "a"
        [nodes.a]
        text = ""
        goto = "b"
        [nodes.b]
        text = ""
        goto = "a"
    """)
    with pytest.raises(
        StoryError, match=r"adventure.toml:\d+:\d+: error play-stopped: the story loops"
    ) as error:
        game.answer("In")
    assert all(f"node '{id}'" in str(error.value) for id in "ab")
    assert "'way'" not in str(error.value)


def test_a_loop_that_ends_by_itself_is_allowed(start):
    game = start(
        '[vars]\nn = 0\n[nodes.start]\ntext = ""\n'
        'do = [{ add.n = 1 }, { goto = "start", when = "n < 500" }]' + STOP
    )
    assert game.vars == {"n": 500}


def test_a_routine_that_calls_itself_is_named(start):
    with pytest.raises(StoryError, match="routine 'echo' → routine 'echo'"):
        start('[routines.echo]\ndo = [{ call = "echo" }]\n[nodes.start]\ntext = ""\ncall = "echo"')


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("", "no option left at the node 'start'"),
        (', { add.n = "1 / (n - 1)" }', "divides by zero"),
        (', { set.n = "999999999 * 999999999" }', "has grown past"),
    ],
)
def test_an_answer_that_breaks_the_story_changes_nothing(start, steps, message):
    game = start(f"""
        [vars]
        n = 0
        [nodes.start]
        text = ""
        choices = [{{ text = "Last", once = true, do = [{{ add.n = 1 }}{steps}] }}]
    """)
    before = game.position
    with pytest.raises(StoryError, match=message):
        game.answer("Last")
    assert (game.position, game.vars, labels(game)) == (before, {"n": 0}, ["Last"])


FALL = """
    [nodes.start]
    text = ""
    do = [{ hurt.stamina = 99%s }, { say = "never" }]
    ending = "victory"
    [nodes.grave]
    text = "grave"
    ending = "defeat"
    [nodes.cell]
    text = "cell"
    choices = [{ text = "Groan" }]
"""


def test_when_no_one_stands_the_story_says_where_to_go(start):
    assert start(FALL % "").ending == "defeat"
    assert start('lost = "grave"' + FALL % "").node == "grave"
    captured = start('lost = "grave"' + FALL % ', on.lost = "cell"')
    assert (captured.node, labels(captured)[0]) == ("cell", "Groan")


def test_the_dead_with_nothing_left_to_choose_are_defeated(start):
    story = FALL.replace("hurt.stamina = 99", 'kill = "each"') % ', on.lost = "cell"'
    assert start(story).ending is None
    assert start(story.replace('"Groan"', '"Climb", check = "agility"')).ending == "defeat"


def test_a_prompt_is_no_dead_end_while_the_party_can_recover(start):
    game = start("""
        [nodes.start]
        text = ""
        hurt.willpower = 60
        choices = [{ text = "Go on", when = "party.cold_feet == 0" }]
    """)
    game.answer("Withdraw")
    assert labels(game) == ["Go on"]


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ('do = [\n{ say = "a" },\n{ set.n = "1 / n" }]\ngoto = "start"', "14:1"),
        ('do = [\n{ if = "true", then = [{ say = "{1 / n}" }] }]', "13:1"),
        ('do = [{ say = "a" }]\nif = "1 / n > 0"\nthen = "start"', "13:6"),
    ],
)
def test_a_fault_in_play_points_at_its_step(start, keys, place):
    game = start(f'[vars]\nn = 0\n[nodes.start]\ntext = ""{STOP}{keys}')
    with pytest.raises(StoryError, match=f"adventure.toml:{place}: error"):
        game.answer("Wait")
