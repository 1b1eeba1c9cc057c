from concurrent.futures import ThreadPoolExecutor

import pytest

from gravelight import Game, GravelightError, load_adventure
from gravelight.core.frozen import replace
from gravelight.play import banking
from gravelight.play.flows.runner import run_flow
from gravelight.play.flows.writer import write_game
from gravelight.play.playthrough import Playthrough
from gravelight.storage.characters import Character
from gravelight.storage.roster import ChangedMeanwhile
from gravelight.storage.save_file import SaveFile

STORY = """
    [nodes.start]
    text = "Here."
    choices = [
      { text = "Win", defeat = "ghoul", goto = "home" },
      { text = "Fall", kill = "lead", goto = "home" },
      { text = "Stumble", hurt.wound = "light" },
    ]
    [nodes.home]
    text = "Home."
    ending = "victory"
"""
ADA = """\
format = 1
system = "chill"
name = "Ada Finch"
abilities = { STR = 60, DEX = 66, AGL = 54, PER = 32, PCN = 52, WPR = 50, LUCK = 46, STA = 50 }
"""


@pytest.fixture
def roster(saves):
    return saves.roster


@pytest.fixture
def read(tmp_path):
    def character(text):
        (path := tmp_path / "ada.toml").write_text(text, "utf-8")
        return Character.read(path)

    return character


@pytest.fixture
def ada(roster, read):
    return roster.enlist(read(ADA))


@pytest.fixture
def play(write_story, roster):
    adventure = load_adventure(write_story(STORY))

    def begin(*answers, party=("ada-finch",)):
        own = roster.read().available_for(adventure)
        game = Game.start(adventure, [own.get(id, id) for id in party], seed=1)
        playthrough = Playthrough.begin(game, own.values())
        for answer in answers:
            playthrough.answer(answer)
        return playthrough

    return begin


def insight(roster):
    return {id: each.member.insight for id, each in roster.read().living.items()}


def test_survivors_join_the_roster_and_the_dead_the_memorial(roster, ada, play):
    banking.bank(roster, play("Fall", party=("ada-finch", "paul-wysocki")))
    roll = roster.read()
    assert (list(roll.living), roll.last_party) == (["paul-wysocki"], ["paul-wysocki"])
    assert [(e.character.member.name, e.epitaph) for e in roll.memorial] == [
        ("Ada Finch", "Died in Tiny.")
    ]


def test_points_add_up_from_case_to_case(roster, ada, play):
    banking.bank(roster, play("Win"))
    banking.bank(roster, play("Win"))
    assert insight(roster) == {"ada-finch": 1200}


def test_an_ending_is_banked_once_however_it_is_reached_again(saves, roster, ada, play):
    first = play("Stumble")
    early = saves.save(first, "early")
    first.answer("Win")
    late = saves.save(first, "late")
    banking.bank(roster, first)
    fork, retry = saves.load(SaveFile.read(early)), first.retry()
    assert fork.id != first.id
    fork.answer("Win")
    retry.answer("Win")
    for again in (first, saves.load(SaveFile.read(late)), fork, retry):
        with pytest.raises(GravelightError, match="banked already"):
            banking.bank(roster, again, regardless=True)
    assert insight(roster) == {"ada-finch": 600}


def test_a_retry_from_a_save_starts_with_the_party_as_it_entered(saves, roster, ada, play):
    banking.bank(roster, play("Stumble", "Win"))
    entered = roster.read().living["ada-finch"].member
    lost = saves.load(SaveFile.read(saves.save(play("Stumble", "Fall"), "lost")))
    retry = lost.retry()
    assert retry.game.party == [entered]
    retry.answer("Win")
    banking.bank(roster, retry)
    assert insight(roster) == {"ada-finch": 1200}


@pytest.mark.parametrize("meanwhile", ["Win", "Fall"])
def test_banking_asks_first_if_someone_has_changed_meanwhile(roster, ada, play, meanwhile):
    slow = play("Stumble", "Win")
    banking.bank(roster, play(meanwhile))
    before = roster.path.read_bytes()
    with pytest.raises(ChangedMeanwhile, match="Ada Finch has changed"):
        banking.bank(roster, slow)
    assert roster.path.read_bytes() == before
    banking.bank(roster, slow, regardless=True)
    roll = roster.read()
    assert (roll.living["ada-finch"].member.body.wounds, roll.memorial) == (("light",), [])
    assert insight(roster) == {"ada-finch": 600}


def test_a_stranger_with_the_same_id_is_neither_played_nor_replaced(roster, read, play):
    roster.enlist(read(ADA + 'id = "paul-wysocki"'))
    banking.bank(roster, play("Win", party=["paul-wysocki"]))
    assert insight(roster) == {"paul-wysocki": 0, "paul-wysocki-2": 600}


def test_training_is_not_kept_over_a_change_made_meanwhile(roster, ada, play):
    banking.bank(roster, play("Win"))
    with pytest.raises(GravelightError, match="changed meanwhile"):
        roster.update([ada], [replace(ada.member, insight=1)])
    assert insight(roster) == {"ada-finch": 600}


def test_a_game_that_is_not_over_cannot_be_banked(roster, ada, play):
    with pytest.raises(GravelightError, match="not over"):
        banking.bank(roster, play("Stumble"))


def test_a_save_from_before_there_were_rosters_is_banked_once_too(saves, roster, play):
    old = SaveFile.read(saves.save(play("Win", party=["paul-wysocki"]), "old"))
    replace(old, progress=replace(old.progress, case=None)).write()
    banking.bank(roster, Playthrough.load(SaveFile.read(old.path)))
    again = Playthrough.load(SaveFile.read(old.path))
    assert banking.is_banked(roster, again)
    assert [each.id for each in again.retry().game.party] == ["paul-wysocki"]


def test_writers_take_turns(roster, read):
    ada = read(ADA)
    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(lambda _: roster.enlist(ada).member.id, range(8)))
    assert len(ids) == 8
    assert roster.read().living.keys() == ids


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "roster.toml:1:1: .*needs the line 'format = 1'"),
        (lambda text: text.replace("format = 1", "format = 2"), "roster.toml:1:.*newer"),
        (lambda text: text.replace('Finch"', "Finch"), r"roster.toml:9:\d+: .*quot"),
        (lambda text: text.replace("luck =", "lock ="), "roster.toml:18:1: .*did you mean 'luck'"),
        (lambda text: text.replace('"chill"', '"chil"'), "roster.toml:7:.*did you mean 'chill'"),
        (lambda text: text + text[text.index("[[") :], "has 'ada-finch' twice"),
    ],
)
def test_a_damaged_roster_is_refused_and_left_alone(roster, ada, play, spoil, cause):
    won = play("Win")
    roster.path.write_text(damaged := spoil(roster.path.read_text()))
    for change in (roster.read, lambda: banking.bank(roster, won), lambda: roster.enlist(ada)):
        with pytest.raises(GravelightError, match=cause):
            change()
    assert roster.path.read_text() == damaged


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ADA.replace("format = 1\n", ""), "ada.toml:1:1: .*format = 1"),
        (ADA.replace('system = "chill"\n', ""), "needs the name of its 'system'"),
        (ADA + "id = 3", "ada.toml:5:6: .*'id' is a word"),
        (ADA + "skills.boxin = 'student'", "ada.toml:5:.*did you mean 'boxing'"),
        (ADA + "career.insight = -1", "ada.toml:5:18: .*'insight'"),
        (ADA + "career.conditions = [{ kind = 'scared' }]", "ada.toml:5:.*did you mean 'scarred'"),
        (ADA + "career.conditions = [{ kind = 'blind', due = 5 }]", "never falls 'due'"),
        (ADA + "career.conditions = [{ kind = 'lycanthropy' }]", "needs the 'shape'"),
        (ADA + "career.conditions = [{ by = 'ghoul' }]", "ada.toml:5:.*'kind' is missing"),
        (ADA + "career.conditions = ['blind']", "ada.toml:5:.*must be a table"),
    ],
)
def test_a_faulty_character_file_is_refused_by_line(read, text, cause):
    with pytest.raises(GravelightError, match=cause):
        read(text)


def test_someone_retired_can_be_brought_back_whole(roster, ada, play):
    (veteran,) = banking.bank(roster, play("Stumble", "Win"))
    path = roster.retire("Ada Finch")
    assert roster.read().living == {}
    assert "Insight Points: 600" in path.with_name("ada-finch.txt").read_text("utf-8")
    assert roster.enlist(Character.read(path)) == veteran
    assert roster.retire("ada-finch") != path


def test_a_veterans_game_is_written_as_a_flow_that_needs_no_roster(roster, ada, play, tmp_path):
    banking.bank(roster, play("Stumble", "Win"))
    played = play("Stumble", party=("ada-finch", "paul-wysocki"))
    write_game(played, flow := tmp_path / "again.flow.toml")
    roster.path.unlink()
    assert '"paul-wysocki"]' in flow.read_text()
    assert run_flow(flow).playthrough.game.position == played.game.position


def test_the_dead_cannot_be_enlisted(start, saves):
    game = start(STORY, ("paul-wysocki", "teri-yih"))
    game.answer("Fall")
    with pytest.raises(GravelightError, match="Paul Wysocki is dead"):
        saves.roster.enlist(Character("chill", game.dead[0]))
    assert not saves.roster.read().living
