"""Past each limit comes a refusal that says why, in a process that has little memory or time."""

import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

import pytest

from gravelight import load_adventure
from tests.docs.pages import read

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

END = '\n[nodes.start]\ntext = "x"\nending = "other"\n'
PLAY = "play . --plain --seed 1 --party paul-wysocki"


@pytest.fixture(scope="module")
def worker():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield pool


@pytest.fixture
def capped(worker, tmp_path):
    def run(command=PLAY, lowered=()):
        from tests.strangers import capped

        return worker.submit(capped.run, tmp_path, command, dict(lowered)).result(timeout=300)

    return run


@pytest.fixture
def refusal(capped):
    def run(*arguments):
        status, output = capped(*arguments)
        assert status == 1
        return output

    return run


def each(form, count):
    return "".join(form.replace("#", str(n)).replace("@", str(n + 1)) for n in range(count))


def loop(steps, above=""):
    return f'{above}\n[nodes.start]\ntext = "x"\ndo = [{steps}]\ngoto = "start"'


def nested(depth):
    return END + "do = " + '[{ if = "true", then = ' * depth + "[]" + "}]" * depth


WORD = f'[vars]\nn = 2\ns = "{"a" * 9000}"\n'
FILES = {
    "over 2,000,000 keys and values": lambda: END + "x = [" + "[]," * 1_000_001 + "]",
    "at most 100,000 nodes": lambda: "[nodes]\n" + each("#=0\n", 100_001),
    "at most 10,000 vars": lambda: "[vars]\n" + each("v# = 0\n", 10_001) + END,
    "over 20,000 values": lambda: END + each("key# = 1\n", 20_001),
    "at most 1,000 choices": lambda: (
        '[nodes.start]\ntext = "x"\nchoices = [' + '{ text = "a" },' * 1001 + "]"
    ),
    "at most 1,000 entries": lambda: END + "forget = [" + '"start",' * 1001 + "]",
    "at most 200 lists and tables deep": lambda: nested(101),
    "toml:9:205: error too-large: this nests": lambda: END + "x = " + "[" * 5000 + "]" * 5000,
    "toml:9:2: error too-large: this nests": lambda: END + each("[b#." + "a." * 900 + "a]\n", 999),
    "at most 1,000 characters long": lambda: f"[nodes.{'a' * 1001}]" + END,
    "at most 100,000 characters": lambda: END + f'again = "{"a" * 100_001}"',
    "expression can be at most 1000": lambda: END + f'again = "{{{"1+" * 500}1}}"',
    "expression nests too deeply": lambda: END + f'again = "{{{"-" * 990}1}}"',
    "toml:6:1: error too-large: this number has": lambda: "version = 0x" + "f" * 20_000 + END,
    "toml:6:11: error too-large: this number has": lambda: "version = " + "9" * 5000 + END,
    "up to 15 digits": lambda: "[vars]\nn = 1_000_000_000_000_001" + END,
    "1 to 100 dice": lambda: END + "say = \"{roll('101d6')}\"",
    "of 2 to 1000 sides": lambda: END + "say = \"{roll('1d1001')}\"",
    "longer than ten years": lambda: END + 'time = "3661d"',
    "never closed": lambda: END + "again = '''" + "{ ' " * 20_000 + "'''",
    "a backslash starts a code": lambda: "a = " + '"a\\' * 100_000,
}
GAMES = {
    "grown past 1,000,000,000,000,000": loop('{ set.n = "n * n" }', WORD),
    "'s' has grown past 10,000": loop('{ set.s = "{s}{s}" }', WORD),
    "text has grown past 100,000": loop(f'{{ say = "{"{s}" * 12}" }}', WORD),
    "stopped at 50,000 steps": loop(""),
    "stopped at calls 200 deep": loop('{ call = "r" }', '[routines.r]\ndo = [{ call = "r" }]'),
    "stopped at 5,000,000 characters": loop(f'{{ say = "{"{s}" * 11}" }}', WORD),
    "stopped at 200,000 dice": loop("{ set.n = \"roll('100d6') + roll('100d6')\" }", WORD),
}


@pytest.mark.parametrize("message", FILES)
def test_a_file_past_a_limit(write_story, refusal, message):
    write_story(FILES[message]())
    assert message in refusal()


@pytest.mark.parametrize("message", GAMES)
def test_a_game_past_a_limit(write_story, refusal, message):
    write_story(GAMES[message])
    assert re.match(rf"adventure\.toml:\d+:\d+: error play-stopped: .*{message}", refusal())


def test_steps_too_slow_for_any_count_to_catch(write_story, refusal):
    write_story(loop('{ time = "3000d" }', '[triggers.t]\nwhen = "clock.hour > 99"\ndo = []'))
    assert "stopped at 0.1 seconds" in refusal(PLAY, {"engine.step_budget.LONGEST_WAIT": 0.1})


def test_a_trigger_every_second_of_a_long_wait(write_story, refusal):
    write_story(END + 'time = "3000d"\n[triggers.t]\nevery = "1s"\ndo = []')
    said = refusal(PLAY, {"engine.step_budget.MOST_ACTIONS": 500})
    assert "trigger 't' → node 'start'; stopped at 500 steps" in said


def test_a_trigger_that_watches_every_minute_of_a_long_wait(write_story, refusal):
    write_story(END + 'time = "3000d"\n[triggers.t]\nwhen = "clock.minute > 99"\ndo = []')
    assert "too long for the trigger 't'" in refusal(PLAY, {"engine.triggers.MOST_MOMENTS": 500})


def test_thousands_of_wrong_names(write_story, refusal):
    write_story(each('[nodes.node#]\ntext = "x"\ngoto = "nodd#"\n', 1500) + END)
    lowered = {
        "core.matching._MOST_COMPARED": 20_000,
        "story.sources.definitions.MOST_FAULTS": 1000,
    }
    stopped, first, *_, last = refusal(PLAY, lowered).splitlines()
    assert "stopped after 1,000 faults" in stopped
    assert first.endswith("no node 'nodd0'; did you mean 'node0'?")
    assert last.endswith("no node 'nodd999'")


@pytest.mark.parametrize(
    "body",
    [
        nested(95),
        END + "do = [" + '{ say = "a", once = true },' * 2000 + "]",
        END + f'say = "{"*a " * 5000}"',
        END + 'time = "1s"\n[triggers.t]\nevery = "1s"\nwhen = "clock.day < 2"\n'
        'do = [{ time = "3000d" }]',
    ],
    ids=["deep", "once", "stars that never close", "a trigger that has missed millions of turns"],
)
def test_what_is_odd_but_within_the_limits_plays(write_story, capped, body):
    write_story(body)
    status, output = capped()
    assert (status, "The end" in output) == (0, True)


def test_odds_are_not_sought_through_an_endless_wait(write_story, capped):
    write_story("""
        triggers.t = { every = "1s", when = "false", do = [] }
        [nodes.start]
        text = "x"
        choices = [{ text = "Wait", do = [{ time = "3000d" }, { check = "luck" }] }]
    """)
    assert "1. Wait\n" in capped()[1]


def test_a_deep_search_too_deep_to_follow_is_unsure(write_story, capped):
    chain = each('[routines.r#]\ndo = [{ call = "r@" }]\n', 400)
    write_story(chain + "[routines.r400]\ndo = []" + END + 'call = "r0"')
    assert "Deep search: not decided" in capped("check . --deep")[1]


def test_too_many_bytes_in_one_file_or_in_all(write_story, tmp_path, refusal):
    main = write_story('include = ["?.toml"]' + END)
    for name in "ab":
        (tmp_path / f"{name}.toml").touch()
        os.truncate(tmp_path / f"{name}.toml", 40 * 2**20)
    assert "these files come to more than 64 MB" in refusal()
    os.truncate(main, 10 * 2**30)
    assert "larger than 64 MB" in refusal()


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("story.sources.includes.MOST_FILES", "names over 3 files"),
        ("story.sources.paths.MOST_SEARCHED", "looks through over 3 files"),
        ("story.sources.includes.MOST_MARKS", "too much here to read"),
    ],
)
def test_too_much_included(write_story, tmp_path, refusal, limit, message):
    write_story('include = ["?.toml"]' + END)
    for name in "abcd":
        (tmp_path / f"{name}.toml").touch()
    assert re.match(rf"adventure\.toml:6:.*{message}", refusal(PLAY, {limit: 3}))


def test_links_that_go_round_and_round(write_story, tmp_path, refusal):
    for name in "abc":
        (tmp_path / name).symlink_to(".")
    (tmp_path / "self.room").symlink_to("self.room")
    write_story(f'include = ["{"*/" * 40}*.room", "{"a/" * 3000}x", "{"x" * 5000}"]' + END)
    assert refusal().count("no file in the adventure's folder matches") == 3


def test_pipes_and_devices_are_not_waited_for(tmp_path, refusal):
    os.mkfifo(tmp_path / "a.flow.toml")
    assert "needs the line 'format = 1'" in refusal("test .")
    assert "this is a device" in refusal("run /dev/zero")


@pytest.mark.parametrize(
    ("passage", "message"),
    [
        ("<!--" * 100_000, "takes too long to read"),
        ("word " * 21_000, "at most 100,000 characters"),
        ("[[Start]]" * 1001, "at most 1,000 links"),
    ],
    ids=["marks", "text", "links"],
)
def test_a_twine_passage_past_a_limit(tmp_path, refusal, passage, message):
    (tmp_path / "a.twee").write_text(f":: A\nx\n:: Start\n{passage}")
    hurried = {"LONGEST_READING": 0.2, "_CHARACTERS_A_SECOND": 10**9} if "long" in message else {}
    lowered = {f"authoring.twee.time_limit.{name}": value for name, value in hurried.items()}
    assert re.match(rf"a\.twee:3:1: .*{message}", refusal("import a.twee -o out", lowered))
    assert not (tmp_path / "out").exists()


def test_a_thousand_choices_are_not_too_many(write_story):
    choices = each('{ text = "Door #", goto = "start" },', 1000)
    path = write_story(f'[nodes.start]\ntext = "{"a" * 100_000}"\nchoices = [{choices}]')
    assert len(load_adventure(path).nodes["start"].choices) == 1000


def test_the_manual_gives_each_limit_as_it_is():
    homes = [
        "story.sources.limits",
        "story.validation.expressions",
        "story.clock",
        "core.dice",
        "engine.step_budget",
    ]
    homes += ["engine.triggers", "engine.steps.telling", "authoring.twee.time_limit"]
    homes += ["core.prompts", "story.validation.variables", "story.validation.text_parser"]
    homes += ["engine.inventory", "engine.visits"]
    values = {k: v for home in homes for k, v in vars(import_module(f"gravelight.{home}")).items()}
    rows = re.findall(r"\| ([\d,]+) ?(\w*) \| `(\w+)` \|", read("authors/limits.md"))
    assert len(rows) == 37
    for figure, unit, name in rows:
        scale = {"MB": 2**20, "days": 24 * 60 * 60}.get(unit, 1)
        assert int(figure.replace(",", "")) * scale == values[name], name
