"""What carries over from a roster's cases to its next."""

from dataclasses import replace
from pathlib import Path

import pytest

from gravelight import Game
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import BOTS
from gravelight.cases.campaign import Letter
from gravelight.cases.history import gear_of
from gravelight.cases.pairing import choose_pairing
from gravelight.cases.party import as_character, blank_case
from gravelight.cases.request import Request
from gravelight.cases.slots import SLOT
from gravelight.cases.ties import threads
from gravelight.cases.writing import FILE_NAME, completed, draft_case, findings_in
from gravelight.core.narration import transcribe
from gravelight.engine.party import gather
from gravelight.engine.registry import vocabulary_of
from gravelight.play import banking
from gravelight.play.case_reports import file_report
from gravelight.play.party_choice import PartyChoice
from gravelight.storage.case_files import Envoy, Gear, Report
from gravelight.storage.characters import Character
from gravelight.storage.roster import Roster, RosterContents
from gravelight.story.loader import load
from gravelight.story.sources.providers import Memory

PAUL = Envoy(id="paul-wysocki", name="Paul Wysocki")
LOST, WON = Report(ending="defeat", party=[PAUL]), Report(ending="victory", party=[PAUL])
CHEAPEST = 500  # Insight Points, for a student's rank or a point of an ability


def party(**paul):
    first, *rest = gather(blank_case(), None)
    return (Character.of({**as_character(first).table, **paul}, "chill").member, *rest)


@pytest.fixture
def draft(four_towns):
    def write(past=(), seed=1, party=party(), **asked):  # noqa: B008
        request = Request(seed, party, past=tuple(past), era="victorian", **asked)
        return draft_case(request, choose_pairing(request, four_towns))

    return write


@pytest.fixture
def had(draft):
    """Makes the file of a past case, which is in Arden."""

    def file(plot, report):
        return draft(plot=plot, setting="arden").record.model_copy(update={"report": report})

    return file


def begin(case, party=party(), **start):  # noqa: B008
    adventure = load(Path(FILE_NAME), vocabulary_of, Memory({FILE_NAME: case.text}))
    return Game.start(adventure, party, seed=1, start=start or None)


def test_one_roster_plays_five_in_a_row(four_towns, saves_folder):
    roster, first_win = Roster(saves_folder), []
    for seed in range(5):
        choice = PartyChoice(blank_case())
        choice.read(roster)
        choice.party = list(dict.fromkeys([*choice.party, *choice.candidates]))[:4]
        letter = Letter(saves_folder, choice.members, seed)
        adventure = completed(letter.accept(letter.offers[0]), lambda stage: None)
        playthrough = choice.begin(seed, False, adventure)
        for answer in BotGame(adventure, choice.members, seed).play(BOTS["sleuth"](seed)).answers:
            playthrough.answer(answer)
        survivors = banking.bank(roster, playthrough)
        if playthrough.game.ending == "victory":
            first_win = first_win or survivors
    contents = roster.read()
    dates = [each.begins for each in contents.cases]
    assert dates == sorted(set(dates))
    assert len({each.era for each in contents.cases}) == 1
    assert [each.report is not None for each in contents.cases] == [True] * 5
    assert ["gathering" in str(each.wordings) for each in contents.cases] == [False] * 4 + [True]
    assert min(each.member.insight for each in first_win) >= CHEAPEST
    assert "What is it? You said:" in str(contents.cases[-1].sheet)
    assert "destroyed" in {each.summary for each in contents.bestiary}


def test_a_creature_that_got_away_is_always_a_candidate_and_only_sometimes_the_answer(draft, had):
    past = [had("lodger", LOST), had("unclaimed", WON), had("unclaimed", WON)]
    cases = [draft(past, seed) for seed in range(12)]
    assert {each.pairing.plot.id for each in cases} == {"lodger", "unclaimed"}
    for case in cases:
        nodes, is_back = case.draft.data["nodes"], case.pairing.plot.id == "lodger"
        assert "vampire" in case.draft.truth.creatures
        assert "Arden" in str(nodes["briefing"]["do"])
        assert ("Paul" in str(nodes["setting-out"].get("do"))) == is_back
        assert ('initiative = "first"' in case.text) == is_back


def test_it_waits_for_one_case_and_does_not_come_back_once_ended(draft, had):
    lost, other, won = had("lodger", LOST), had("unclaimed", WON), had("lodger", WON)
    assert draft([lost]).pairing.followed_by is None
    assert draft([lost, other]).pairing.followed_by == lost
    assert draft([lost, other, won, other, other]).pairing.followed_by is None


def test_a_friend_writes_from_another_town_and_what_they_say_is_true(draft, had):
    won = had("lodger", WON.model_copy(update={"flags": ["prey_befriended"]}))
    assert won.friends == [won.contact, won.prey]
    data = draft([won], setting="brough").draft.data
    [(question, ruled_out)] = data["inferences"]["from-a-friend"]["rules_out"].items()
    assert data["questions"][question]["answer"] not in ruled_out
    assert "from-a-friend" not in draft([won], setting="arden").text
    assert "from-a-friend" not in draft([had("lodger", LOST)], setting="brough").text


def test_gear_and_what_was_learnt_are_there_from_the_start(draft, had):
    armed = PAUL.model_copy(update={"gear": [Gear(name="Hatchet", weapon="axe")]})
    game = begin(draft([had("lodger", Report(ending="defeat", party=[armed], solved=["what"]))]))
    assert [game.adventure.items[id].name for id in game.carried["paul-wysocki"]] == ["Hatchet"]
    assert [each.name for each in game.bestiary()] == ["Vampire"]


def test_a_creature_or_a_weapon_that_the_rules_do_not_know_stays_in_its_file(draft, had):
    armed = PAUL.model_copy(update={"gear": [Gear(name="Ray gun", weapon="ray-gun")]})
    lost = had("lodger", LOST).model_copy(update={"creature": "martian"})
    case = draft([lost, had("unclaimed", Report(ending="victory", party=[armed]))])
    assert case.pairing.followed_by is None
    assert "ray-gun" not in case.text


@pytest.mark.parametrize(("answer", "is_shaken"), [("stay", False), ("press-on", True)])
def test_a_grief_that_is_put_off_tells_at_the_lair(draft, answer, is_shaken):
    sent = party(background={"loss": "El{len}<dead>, a sister"})
    game = begin(draft(party=sent), sent, node="square")
    assert "Paul's sister Ellendead" in transcribe(game.answer("to-burial"))
    game.answer(answer)
    told = transcribe(game.alter(go_to="setting-out"))
    assert ("Willpower" in told.partition("fear")[0]) == is_shaken


def test_every_wording_is_used_before_any_is_used_again_and_has_its_slots_filled(draft, had):
    past, used = [had("lodger", WON)], []
    for fear in [*threads()["fears"]] * 3:
        ties = {"fear": fear, "loss" if len(past) % 2 else "bond": "a friend"}
        case = draft(past, party=party(background=ties), setting="brough")
        assert not SLOT.search(case.text)
        past.append(case.record)
        used += [each for each in case.wordings if "/" not in each]
    for name in ("letter", "gathering", "reunion", "loss", "bond", "dark", "water", "fire"):
        own = [each for each in used if each.rpartition("-")[0] == name]
        count = len(threads()["wordings"][name])
        assert len(set(own[:count])) == count


def test_a_case_with_every_thread_in_it_is_proved(draft, had):
    past = [had("lodger", LOST), *[had("unclaimed", WON)] * 3]
    sent = party(background={"loss": "a son", "bond": "Ann, a wife"})
    case = draft(past, party=sent, plot="lodger", setting="brough")
    assert {"recognised", "gathering", "loss"} <= {e.rpartition("-")[0] for e in case.wordings}
    assert findings_in(case) == []
    assert draft(past, party=sent, plot="lodger", setting="brough").text == case.text


def test_no_one_meets_a_townsman_with_their_own_id(four_towns):
    arden, brough = four_towns.settings["arden"], four_towns.settings["brough"]
    people = {"paul-wysocki": next(iter(arden.keys.people.values())), **arden.keys.people}
    crowded = replace(arden, keys=arden.keys.model_copy(update={"people": people}))
    shelf = replace(four_towns, settings={"arden": crowded, "brough": brough})
    assert {choose_pairing(Request(n, party()), shelf).setting.id for n in range(6)} == {"brough"}


def test_rested_creatures_are_called_on_if_no_fair_case_can_do_without_them(four_towns):
    request = Request(1, party(), plot="lodger")
    too_alike = ["vampire", *["werewolf"] * 4]  # any sign that rules out one rules out all
    pairing = replace(choose_pairing(request, four_towns), creatures=too_alike)
    assert len(set(draft_case(request, pairing).draft.truth.creatures)) == 5


def test_only_the_weapons_of_the_living_are_brought_home(start, had):
    story = """
        items = { axe = { name = "Hatchet", weapon = "axe" }, garlic = { name = "Garlic" } }
        [nodes.start]
        text = "Home."
        do = [{ give = ["axe", "garlic"], who = "each" }, { kill = "jamie-oriley" }]
        ending = "victory"
    """
    contents = RosterContents(cases=[had("lodger", None).model_copy(update={"id": "tiny"})])
    file_report(contents, start(story, party=("paul-wysocki", "jamie-oriley")))
    assert gear_of(contents.cases, "paul-wysocki") == [Gear(name="Hatchet", weapon="axe")]
    assert gear_of(contents.cases, "jamie-oriley") == []
    assert "Jamie O'Riley (died)" in str(contents.cases[0].sheet)
