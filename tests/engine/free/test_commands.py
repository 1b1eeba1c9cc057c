"""Every step has a command, and every command works as its help says."""

import json
from functools import cache

import pytest

from gravelight import Game, load_adventure
from gravelight.core.errors import BadAnswer
from gravelight.core.line_prompt import LinePrompt
from gravelight.core.narration import transcribe
from gravelight.core.prompts import OptionPrompt
from gravelight.engine.free.command import NotNow
from gravelight.engine.free.registry import commands_of
from gravelight.engine.free.steps import commands as step_commands
from gravelight.engine.free.steps.forms import forms_of
from gravelight.engine.improvised import TYPED, free_id
from gravelight.engine.registry import find_system, installed_systems, vocabulary_of

SYSTEMS = installed_systems()
# The rules refuse these to the usual party, which lacks the skill, the money or the predicament.
REFUSED = {
    "chill": {
        "use tracking upon The prints",
        "track",
        "charm Doctor Amory",
        "recruit Doctor Amory",
    },
    "cryptcrawl": {"buy Hand mirror 2"},
    "harn": {"search", "examine", "track"},  # the examples before them have put the light out
    "unisystem": {"escape"},
}


@cache
def _opening(system):
    return Game.start(load_adventure(free_id(system)), seed=1)


def begun(system="chill"):
    return _opening(system).copy()


def see_through(game):
    """Answer until a line is wanted again."""
    while (prompt := game.prompt) and not isinstance(prompt, LinePrompt):
        assert "keep" not in getattr(prompt, "ids", ()), prompt.text
        quick = [each for each in prompt.options if each.id in ("auto", "done", "back")]
        game.answer(next(iter(quick or prompt.options), "1"))


def step_of(line, system="chill", before=()):
    """Return the table that a line is read as."""
    game = begun(system)
    for each in before:
        game.answer(each)
    word, _, rest = line.partition(" ")
    run = game._halt.run.what_if()
    commands_of(game.system)[word].perform(run, rest)
    return json.loads(run.frame.owner.removeprefix(TYPED))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_step_has_a_command_or_a_reason_for_having_none(system):
    rules = find_system(system)
    typed = {each.word for each in step_commands.commands(rules)}
    left_out = forms_of(rules).left_out
    assert set(vocabulary_of(system).steps) - typed == set(left_out) & set(
        vocabulary_of(system).steps
    )
    assert all(left_out.values())


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_two_commands_have_one_word(system):
    from gravelight.engine.free.registry import SOURCES

    words = [each.word for source in SOURCES for each in source(find_system(system))]
    assert len(words) == len(set(words))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_example_runs_and_every_command_has_help(system):
    game, refused = begun(system), set()
    for command in commands_of(game.system).values():
        assert command.examples, command.word
        assert command.summary in game.copy().answer(f"help {command.word}")[1].paragraphs[0].text
        for line in command.examples:
            trial = game.copy()
            try:
                trial.answer(line)
            except NotNow:
                refused.add(line)
            see_through(trial)
            is_unharmed = command.group != "Harm and hazards" and command.word != "fight"
            game = trial if trial.prompt and is_unharmed else game
    assert refused == REFUSED[system] | {"heal"}  # since no one is hurt


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_the_help_says_to_roll_can_be_typed(system):
    for advice in forms_of(find_system(system)).advice.values():
        game = begun(system)
        game.answer(advice.partition(" (")[0].partition(", or")[0])
        assert "keep" not in getattr(game.prompt, "ids", ()), advice


@pytest.mark.parametrize(
    ("system", "line", "table"),
    [
        ("chill", "check strength -10", {"check": ["strength"], "modifier": -10}),
        ("chill", "check STR cindy", {"check": ["strength"], "who": "cindy-cohen"}),
        ("chill", "check luck secret column 4", {"check": ["luck"], "secret": True, "column": 4}),
        ("chill", "fear 5", {"fear": 5}),
        ("chill", "fear animated corpse 3", {"fear": "animated-corpse", "count": 3}),
        ("chill", "fight 2 wolves and a bat", {"fight": {"foes": ["wolf", "wolf", "bat"]}}),
        (
            "chill",
            "fight ghoul in the cellar no fear",
            {"fight": {"foes": ["ghoul"], "arena": "cellar", "fear": False}},
        ),
        ("chill", "time 1h 30m", {"time": "1h 30m"}),
        ("chill", "hurt stamina 1d10", {"hurt": {"stamina": "1d10"}, "who": "choose"}),
        ("chill", "give Silver bell to Jamie", {"give": ["silver-bell"], "who": "jamie-oriley"}),
        ("chill", "bribe Officer Barlow $20", {"bribe": "officer-barlow", "sum": 20}),
        (
            "chill",
            "travel jet from New York to Cairo",
            {"travel": {"by": "jet", "from": "New York", "to": "Cairo"}},
        ),
        ("harn", "supply 8 food torch 2", {"supply": {"food": 8, "torch": 2}}),
        ("harn", "climb 30 very hard", {"climb": 30, "slope": "very hard"}),
        ("unisystem", "check strength sports", {"check": "strength + sports"}),
        ("unisystem", "fear -2", {"fear": -2}),
    ],
)
def test_a_line_is_read_as_the_step_that_an_author_would_write(system, line, table):
    assert step_of(line, system) == table


def test_part_of_a_name_finds_a_thing_but_a_new_name_is_a_new_thing():
    assert step_of("take key", before=["give Brass key"])["take"] == ["brass-key"]
    assert step_of("give brass lamp", before=["give Brass key"])["give"] == ["brass-lamp"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_command_can_be_opened_from_the_menu(system):
    for command in commands_of(find_system(system)).values():
        game = begun(system)
        for answer in ("", command.group):
            game.answer(answer)
        try:
            events = game.answer(command.word)
        except NotNow:
            continue
        assert events[1:] or not isinstance(game.prompt, LinePrompt), command.word


def test_the_menu_makes_the_same_fight_as_the_line():
    by_menu, typed = begun(), begun()
    for answer in ("", "Fights", "fight", "wolf", "2", "cellar"):
        told = by_menu.answer(answer)
    assert told[1].text.endswith("fight 2 wolf arena cellar")
    assert told[2:] == typed.answer("fight 2 wolf cellar")[1:]
    assert by_menu.position == typed.position


def test_the_menu_of_checks_shows_the_best_chance():
    game = begun()
    for answer in ("", "Checks", "check"):
        game.answer(answer)
    best = max(each.abilities.luck for each in game.members)
    assert next(each for each in game.prompt.options if each.id == "luck").detail.endswith(
        f"{best}%"
    )


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("chec", ["check"]),
        ("check str", ["check strength"]),
        ("check luck cin", ["check luck cindy-cohen"]),
        ("fight 2 wol", ["fight 2 wolf"]),
        ("fight corp", ["fight animated-corpse"]),
        ("fight wolf arena cel", ["fight wolf arena cellar"]),
        ("The door", []),
    ],
)
def test_completion(text, lines):
    assert begun().prompt.complete(text) == lines


def test_someone_who_has_been_met_is_completed():
    game = begun()
    game.answer("person Officer Barlow")
    assert game.prompt.complete("lie bar") == ["lie officer-barlow"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check strenght", "did you mean 'strength'"),
        ("check -10", "such as: check strength"),
        ("ponder", "no command 'ponder'"),
        ("fear 11", "1 to 10"),
        ("fight 0 wolf", "at least one"),
        ("fight 99 wolf", "26"),
        ("fight 2 wlof", "did you mean 'wolf'"),
        ("roll 2x6", "not a dice roll"),
        ("time 2", "time"),
        ("meet nobody", "capital"),
        ("money -999", "only $200"),
        ("creature Wolf", "already"),
        ("x" * 20_001, "at most 20,000"),
        ("roll d6\n#enclosed [1]", "not tables"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_line_is_explained_and_costs_nothing(line, words):
    game = begun()
    with pytest.raises(BadAnswer) as refusal:
        game.answer(line)
    assert words in str(refusal.value)
    assert game.position == begun().position


def test_prose_is_kept_as_it_is_and_stays_out_of_the_state():
    game, prose = begun(), "The {door} is *shut* [b]tight[/]. " * 100 + "Amen."
    assert [event.text for event in game.answer(prose)[1:]] == [prose]
    assert game.position == begun().position


@pytest.mark.parametrize(
    ("line", "suggested"),
    [
        ("Time passed slowly", "keep"),
        ("Check strength.", "keep"),
        ("fear is all that they have", "mend"),
        ("chek strength", "run"),
        ("Check strength", "run"),
    ],
)
def test_a_line_that_could_be_either_is_queried_and_not_lost(line, suggested):
    game = begun()
    game.answer(line)
    assert isinstance(game.prompt, OptionPrompt)
    assert game.prompt.sensible.id == suggested
    mended = game.copy()
    mended.answer("mend")
    assert mended.prompt.draft == line
    assert game.answer("keep")[1].text == line
    assert game.position == begun().position


@pytest.mark.parametrize(
    "line", ["Ask anyone in Saltmere.", "Meet Mrs Pell.", "Time passed.", "Who had rung the bell?"]
)
def test_a_sentence_that_is_no_known_command_is_story(line):
    game = begun()
    assert game.answer(line)[1].text == line
    assert game.position == begun().position


def test_a_near_miss_can_be_run():
    game = begun()
    game.answer("chek strength")
    assert game.answer("run")[1:] == begun().answer("check strength")[1:]


def test_real_dice_are_asked_for():
    game = Game.start(begun().adventure, real_dice=True)
    game.answer("roll 2d6+1")
    game.answer(6)
    assert game.answer(3)[1].total == 10


def test_first_aid_is_offered_to_the_wounded():
    game = begun()
    game.answer("hurt critical jamie")
    assert "Bind wounds" in game.prompt.hint
    game.answer("/do")
    game.answer("Bind wounds")
    see_through(game)
    assert not any(each.body.bleeding for each in game.members)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_has_a_map(system):
    game = begun(system)
    foe = {"chill": "rat no fear", "cryptcrawl": "skeleton", "harn": "wolf"}.get(system, "thug")
    game.answer(f"fight 2 {foe}")
    assert len(game.board().figures) == len(game.members) + 2


def test_a_party_that_is_knocked_out_twice_plays_on():
    game = begun()
    for _ in range(2):
        game.answer("hurt stamina 200 each")
        assert (game.node, game.ending) == ("fallen", None)
        game.answer("restore all each")
        assert game.node == "play"


def told(game, *answers):
    return transcribe([event for each in answers for event in game.answer(each)[1:]])


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_everyday_words_are_commands(system):
    words = {"rest", "sleep", "heal", "search", "listen", "wait"}
    assert words <= set(commands_of(find_system(system)))


def test_rest_is_the_rules_own_and_says_what_it_did():
    game = begun()
    game.answer("hurt stamina 9 cindy")
    assert "Cindy regains 9" in told(game, "rest", "Catch your breath")
    assert "No one is any better" in told(game, "treat")


@pytest.mark.parametrize(("die", "sky"), [(1, "clear"), (10, "heavy fog")])
def test_the_weather_is_rolled_unless_it_is_given(die, sky):
    assert f"The weather: {sky}." in told(
        Game.start(begun().adventure, real_dice=True), "weather", die
    )


def test_a_choice_from_a_commands_own_menu_is_told_as_its_line():
    assert told(begun(), "terrain", "indoors").lstrip().startswith("terrain indoors")


def test_a_dream_has_its_cost_told_first_and_then_a_result():
    game = begun()
    assert "2d10" in told(game, "art prescient-dream")
    assert "true dream" in told(game, "Spend nothing")


def test_what_is_found_out_leaves_no_placeholder():
    game = Game.start(begun().adventure, real_dice=True)
    story = told(game, "inquire The old mill anthropology")
    while not isinstance(game.prompt, LinePrompt):
        story += told(game, next(iter(game.prompt.options), 1))
    assert "The old mill: the party finds out" in story
    assert "true thing" not in transcribe(game.documents())


def test_a_meeting_says_whether_they_will_help_and_not_who_they_are():
    story = told(begun(), "person Mrs Orrin closed", "meet Mrs Orrin")
    assert "will not help" in story
    assert "standing in" not in story


def test_a_foe_that_will_rise_is_said_to_and_how_to_finish_it():
    story = told(begun(), "fight zombie no fear", "auto")
    assert "will rise again" in story
    assert "salt" in story


def test_a_search_that_succeeds_is_left_for_the_player_to_write():
    game, story = begun(), ""
    for _ in range(6):
        story += told(game, "time 1d", "search")
        story += told(game, *game.prompt.options[:1])  # who tries, if that is asked
    assert "finds whatever is here" in story
