"""Saves outlive edits to their adventure."""

import json

import pytest

from gravelight import GravelightError
from gravelight.core.narration import transcribe
from gravelight.engine.registry import installed_systems, vocabulary_of
from gravelight.play.playthrough import Playthrough
from gravelight.play.route import route_in

HOUSE = """
    [vars]
    knocks = 0
    spare = 0
    [items.key]
    name = "Key"
    [nodes.start]
    text = "A door."
    choices = [
      { text = "Knock", once = true, add.knocks = 1 },
      { text = "Read the plate", once = true, say = "A name." },
      { text = "Smell the roses", once = true, say = "Rot." },
      { text = "Lift the mat", give = "key" },
      { text = "Go in", goto = "hall" },
    ]
    [nodes.hall]
    text = "A hall."
    choices = [{ text = "Ring", once = true, add.knocks = 10 }, { text = "Go up", goto = "stair" }]
    [nodes.stair]
    text = "A stair."
    choices = [{ text = "Climb", goto = "attic" }]
    [nodes.attic]
    text = "An attic."
    choices = [{ text = "Stamp", add.knocks = 100 }, { text = "Jump", goto = "end" }]
    [nodes.end]
    text = "Out."
    ending = "victory"
"""
TO_THE_ATTIC = ("Knock", "Go in", "Ring", "Go up", "Climb", "Stamp")
NO_TOP_FLOORS = (
    '"stair"',
    '"steps"',
    "s.stair",
    "s.steps",
    '"attic"',
    '"loft"',
    "s.attic",
    "s.loft",
)


@pytest.fixture
def played(start, saves):
    def play(*answers):
        playthrough = Playthrough.begin(start(HOUSE))
        for answer in answers:
            playthrough.answer(answer)
        saves.autosave(playthrough)
        return playthrough

    return play


@pytest.fixture
def edited(write_story, saves):
    def load(*old_and_new):
        text = HOUSE
        for old, new in zip(old_and_new[::2], old_and_new[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        write_story(text)
        return saves.load(saves.find("autosave"))

    return load


def labels(playthrough):
    return [option.label for option in playthrough.game.prompt.options]


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (("Read the plate", "Read the brass", "Smell the roses", "Smell them"), ["Smell them"]),
        (
            ('"Read the plate",', '"Pray", once = true, say = "No." }, { text = "Read a plate",'),
            ["Pray", "Smell the roses"],
        ),
        (('say = "A name."', 'id = "plate", add.spare = 1'), ["Smell the roses"]),
        (
            ('"Smell the roses", once = true, say = "Rot."', '"Read the plate", add.spare = 1'),
            ["Read the plate"],
        ),
    ],
    ids=["two alike reworded", "one alike put in", "an id and new steps", "a twin put in"],
)
def test_the_choice_that_was_spent_stays_spent(played, edited, edit, left):
    played("Knock", "Read")
    loaded = edited(*edit)
    assert (labels(loaded), loaded.rewound) == ([*left, "Lift the mat", "Go in"], "")


def test_variables_items_and_nodes_may_come_and_go(played, edited):
    played("Knock", "Lift", "Go in", "Go up")
    loaded = edited(
        *("spare = 0", 'lamp = "lit"', "items.key", "items.coin", 'give = "key"', 'give = "coin"'),
        *('"hall"', '"lobby"', "s.hall", "s.lobby"),
    )
    assert (loaded.game.node, loaded.rewound) == ("stair", "")
    assert loaded.game.vars == {"knocks": 1, "lamp": "lit"}
    assert "Key" not in loaded.game.statuses()[0].gear
    assert "stair" in route_in(loaded.log)


def test_with_its_scene_gone_it_resumes_at_the_latest_that_fits(played, edited, saves):
    played(*TO_THE_ATTIC)
    before = {path: path.read_bytes() for path in saves.folder.glob("[!.]*")}
    # Neither a rewording nor a new roll on the way there matters.
    loaded = edited(*NO_TOP_FLOORS, "Go in", "Enter", "add.knocks = 10 ", 'check = "luck"')
    assert (loaded.game.node, loaded.game.vars["knocks"], loaded.turn) == ("hall", 11, 3)
    assert labels(loaded) == ["Go up"]
    told = transcribe(loaded.page)
    assert "resumes at the latest scene that still fits, 3 answers back" in told
    assert "A hall." in told
    loaded.answer("Go up")
    saves.autosave(loaded)
    assert route_in(saves.load(saves.find("autosave")).log) == ["start", "hall", "steps"]
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize(
    "attic",
    ['choices = [{ text = "Jump", when = "knocks < 0", goto = "end" }]', 'ending = "defeat"'],
    ids=["no choice is open", "it is now an ending"],
)
def test_a_scene_that_has_changed_under_it_does_not_fit(played, edited, attic):
    played(*TO_THE_ATTIC)
    was = next(line for line in HOUSE.splitlines() if "Stamp" in line).strip()
    assert labels(edited(was, attic)) == ["Climb"]


def test_with_its_ending_gone_it_resumes_before_that(played, edited):
    played(*TO_THE_ATTIC, "Jump")
    loaded = edited('"end"', '"out"', "s.end", "s.out")
    assert (loaded.game.node, loaded.game.vars["knocks"]) == ("attic", 111)


def test_with_every_scene_gone_it_begins_again(played, edited, saves):
    path = played(*TO_THE_ATTIC).game.adventure.path
    path.write_text(
        path.read_text().partition("start =")[0]
        + 'start = "new"\n[nodes.new]\ntext = "Anew."\nchoices = [{ text = "Wait" }]'
    )
    loaded = saves.load(saves.find("autosave"))
    assert (loaded.game.node, loaded.turn, transcribe(loaded.page).count("Anew.")) == ("new", 0, 1)


@pytest.mark.parametrize("mark", ["", "not packed", "eJwDAAAAAAE="])
def test_a_log_with_no_good_mark_of_its_scenes_is_played_forward(played, edited, mark):
    log = played(*TO_THE_ATTIC).log.path
    lines = log.read_text().splitlines()
    spoilt = (json.dumps({**json.loads(line), "before": mark}) for line in lines[1:])
    log.write_text("\n".join([lines[0], *spoilt, ""]))
    loaded = edited(*NO_TOP_FLOORS)
    assert (loaded.game.node, loaded.game.vars["knocks"], loaded.turn) == ("hall", 11, 3)


def test_with_its_log_lost_too_it_keeps_everything_and_moves(played, edited):
    played(*TO_THE_ATTIC).log.path.unlink()
    loaded = edited(*NO_TOP_FLOORS)
    assert (loaded.game.node, loaded.game.vars["knocks"]) == ("hall", 111)
    assert "resumes at a scene visited before" in transcribe(loaded.page)


def test_a_save_is_refused_only_when_nothing_is_left_to_go_by(played, edited):
    played("Knock").log.path.unlink()
    with pytest.raises(GravelightError, match="none of the scenes that it has been to"):
        edited("choices = [\n", 'ending = "other"\n[nodes.moved]\ntext = ""\nchoices = [\n')


def test_a_new_trigger_that_fires_on_loading_is_told(played, edited):
    played("Knock")
    bell = '[triggers.bell]\nwhen = "knocks > 0"\ndo = [{ say = "A bell." }]\n[nodes.end]'
    assert "A bell." in transcribe(edited("[nodes.end]", bell).page)


@pytest.mark.parametrize("system", installed_systems())
def test_a_creature_that_was_fought_may_be_taken_out(system, start, write_story, saves):
    base = next(iter(vocabulary_of(system).names["creatures"].ids))
    lane = f"""
        [creatures.lurker]
        base = "{base}"
        name = "lurker"
        [nodes.start]
        text = "A lane."
        choices = [{{ text = "Fight", fight.foes = ["lurker"] }}]
    """
    playthrough = Playthrough.begin(start(lane, None, system=system))
    playthrough.answer("Fight")
    while not playthrough.game.is_at_a_choice:
        playthrough.answer("auto")
    assert playthrough.game.bestiary()
    saves.autosave(playthrough)
    write_story(lane.replace("lurker", "prowler"), system)
    loaded = saves.load(saves.find("autosave"))
    assert (loaded.rewound, list(loaded.game.bestiary())) == ("", [])


def test_a_deleted_handout_leaves_the_journal_and_the_others_stay(start, write_story, saves):
    def story(*ids):
        handouts = "".join(f'[handouts.{id}]\ntitle = "{id}"\ntext = "Run."\n' for id in ids)
        choice = f'{{ text = "Read", reveal = {json.dumps(ids)} }}'
        return f'{handouts}[nodes.start]\ntext = "A desk."\nchoices = [{choice}]'

    playthrough = Playthrough.begin(start(story("diary", "letter")))
    playthrough.answer("Read")
    saves.autosave(playthrough)
    write_story(story("letter"))
    game = saves.load(saves.find("autosave")).game
    assert game.position.state.known == ("letter",)
    assert [each.title for each in game.documents()] == ["letter"]
