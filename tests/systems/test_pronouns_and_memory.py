"""Pronouns, and facts that outlast an adventure, in every rule system."""

import re

import pytest

from gravelight import Game, GravelightError, load_adventure
from gravelight.core.pronouns import Pronouns, plural_of
from gravelight.engine.party import on_offer
from gravelight.engine.registry import find_system
from gravelight.play import banking
from gravelight.play.flows.runner import run_flow
from gravelight.play.party_choice import PartyChoice
from gravelight.play.saves import Saves
from tests.systems.test_companions import RULES, character, told

SHE = {"chill": "teri-yih", "cryptcrawl": "wren", "harn": "aldith", "unisystem": "june-okafor"}
STORY = """
[nodes.start]
text = "Here."
choices = [
  { text = "Save him", remember.saved = true },
  { text = "Forget him", remember.saved = "1 > 2" },
  { text = "Recall", say = "{recalls('saved')}" },
  { text = "Speak", say = "{actor.They} {actor.verb('are')} {lead.themself}." },
  { text = "Turn", say = "{other.short_name}: {other.they} {other.verb('are')} {other.name}." },
  { text = "End", goto = "end" },
]

[nodes.end]
text = "Over."
ending = "victory"
"""
VERBS = "are:is were:was have:has do:does go:goes try:tries say:says die:dies watch:watches"
VERBS += " pass:passes use:uses don't:doesn't coo:coos"


@pytest.fixture(params=RULES)
def system(request):
    return request.param


@pytest.fixture
def adventure(system, write_story):
    return load_adventure(write_story(STORY, system))


@pytest.fixture
def roster(saves_folder):
    return Saves(saves_folder).roster


@pytest.fixture
def play(adventure, roster, system):
    def begin(*answers, newcomers=()):
        (choice := PartyChoice(adventure)).read(roster)
        choice.party = [*newcomers, SHE[system]]
        playthrough = choice.begin(1, real_dice=False)
        for answer in answers:
            playthrough.answer(answer)
        return playthrough

    return begin


def test_the_other_is_not_the_lead_unless_the_lead_is_alone(adventure, system):
    ready = on_offer(adventure)
    she, someone = ready[SHE[system]], next(id for id in ready if id != SHE[system])
    for party in ([someone, she.id], [she.id]):
        events = Game.start(adventure, party, seed=1).answer("Turn")
        said = [each.text for each in events if each.type == "text"]
        assert said == [f"{she.short_name}: she is {she.name}."]


@pytest.mark.parametrize(("plural", "singular"), [each.split(":") for each in VERBS.split()])
def test_a_verb_agrees(plural, singular):
    assert [Pronouns.parse(each).verb(plural) for each in ("they", "he")] == [plural, singular]
    assert (plural_of(singular), plural_of(plural)) == (plural, None)


def test_a_verb_keeps_its_capital_its_apostrophe_and_the_words_after_it():
    assert Pronouns.parse("she").verb("Don’t look") == "Doesn’t look"


@pytest.mark.parametrize(
    ("stated", "said"),
    [
        ("", "They are themself."),
        ('pronouns = "He/Him"', "He is himself."),
        ('pronouns = "xe/xem/xyr/xyrs/xemself"', "Xe is xemself."),
    ],
)
def test_a_table_states_pronouns(start, system, stated, said):
    game = start(STORY + character(system, "ada", "Ada") + stated, ["ada"], system=system)
    assert told(game, "Speak") == [said]


def test_the_usual_pronouns_belong_to_ready_made_characters(adventure, system):
    names = {each.name for each in on_offer(adventure).values()}
    assert find_system(system).pronouns.keys() <= names


def test_a_roster_that_uses_none_of_it_says_nothing_of_it(play, roster):
    banking.bank(roster, play("End"))
    assert not any(word in roster.path.read_text("utf-8") for word in ("pronouns", "recalls"))
    assert told(play().game, "Speak") == ["She is herself."]


def test_pronouns_that_are_set_in_mid_game_outlast_its_banking(play, roster, system, gravelight):
    banking.bank(roster, play("End"))
    under_way = play("End")
    assert "they/them" in gravelight("roster", "pronouns", SHE[system], "they").output
    banking.bank(roster, under_way)
    assert told(play().game, "Speak") == ["They are themself."]


def test_pronouns_that_cannot_be_read_are_refused(roster):
    with pytest.raises(GravelightError, match="all five forms"):
        roster.set_pronouns("anyone", "she/they")


def test_survivors_carry_a_fact_until_they_are_told_to_forget(play, roster, adventure, system):
    assert told(play().game, "Recall") == ["false"]
    assert told(play("Save him").game, "Recall") == ["true"]
    banking.bank(roster, play("Save him", "End"))
    newcomer = next(id for id in on_offer(adventure) if id != SHE[system])
    sequel = play(newcomers=[newcomer])
    assert told(sequel.game, "Recall") == ["true"]
    sequel.answer("End")
    assert [each.member.recalls for each in banking.bank(roster, sequel)] == [(), ("saved",)]
    banking.bank(roster, play("Forget him", "End"))
    assert told(play().game, "Recall") == ["false"]


def test_a_fact_goes_through_then_and_a_recruit_stays_behind(write_story, system, tmp_path):
    text = STORY.replace('"End", ', '"End", join = "paxton", for_good = true, ')
    write_story(text + character(system, "paxton", "Paxton"), system)
    (flow := tmp_path / "two.flow.toml").write_text(
        'format = 1\nadventure = "adventure.toml"\nanswers = ["Save him", "End"]\n'
        '[[then]]\nadventure = "adventure.toml"\nanswers = ["Recall"]\n'
    )
    run = run_flow(flow)
    assert (run.faults, run.events[-1].text) == ([], "true")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('remember = "saved"', "name the fact after a dot: remember.saved = true"),
        ("remember.saved = 3", "a fact holds only true or false"),
        ('remember.dog = "Rex"', "a fact holds only true or false"),
        ('remember."saved him" = true', "a fact's name is up to 100 letters"),
        ("say = \"{recalls('saved him')}\"", "a fact's name is up to 100 letters"),
        ("say = \"{actor.verb('is')}\"", "as it follows \"they\": 'are'"),
        ("say = \"{actor.verb('tries')}\"", "as it follows \"they\": 'try'"),
        ("say = \"{actor.verb('is|are')}\"", "give one verb"),
        (", ".join(f"remember.fact_{n} = true" for n in range(1001)), "at most 1,000 facts"),
    ],
    ids=lambda each: each[:30],
)
def test_a_mistake_is_named(write_story, step, message):
    with pytest.raises(GravelightError) as refused:
        load_adventure(
            write_story(f'[nodes.start]\ntext = "."\nending = "other"\ndo = [{{{step}}}]')
        )
    (fault,) = refused.value.faults
    assert (message in fault.message, fault.line) == (True, 9), fault


def test_a_flow_starts_with_facts_and_companions_and_expects_them(write_story, system, tmp_path):
    text = STORY.replace('"End", ', '"End", join = "paxton", ')
    write_story(text + character(system, "paxton", "Paxton"), system)

    def faults(start, expect):
        (flow := tmp_path / "a.flow.toml").write_text(
            f'format = 1\nadventure = "adventure.toml"\nstart.{start}\nexpect.{expect}\n'
        )
        return " ".join(run_flow(flow).faults)

    assert faults('recalls = ["saved"]', 'recalls = ["saved"]') == ""
    assert faults('recalls = ["saved"]', "recalls.lost = false") == ""
    assert "expected lost to be true" in faults('recalls = ["saved"]', "recalls.lost = true")
    assert faults('companions = ["paxton"]', "party.paxton = true") == ""
    with pytest.raises(GravelightError, match="no step has 'paxtn' join the party; did you"):
        faults('companions = ["paxtn"]', "party.paxton = true")


@pytest.mark.parametrize(
    ("remembered", "asked", "warned_of"),
    [
        ("saved_paxton", ["saved_paxton", "saved_paxtno"], "saved_paxtno"),
        ("saved_paxton", ["Saved-Paxton"], "Saved-Paxton"),
        ("other", ["burnt_crown", "burnt_crowm", "burnt_crown"], "burnt_crowm"),
        ("saved_paxton", ["lost_paxton", "saved_paxton_2"], None),
        ("door_a", ["door_b"], None),
        ("solved_case_1", ["solved_case_2"], None),
        ("met_tim", ["met_tom"], None),
    ],
)
def test_check_warns_only_of_a_likely_slip(write_story, gravelight, remembered, asked, warned_of):
    says = "".join(f", {{ say = \"{{recalls('{each}')}}\" }}" for each in asked)
    steps = f"do = [{{ remember.{remembered} = true }}{says}]"
    report = gravelight(
        "check", write_story(f'[nodes.start]\ntext = "."\nending = "other"\n{steps}')
    )
    found = re.findall("nothing here remembers '(.*?)'", report.output)
    assert (report.exit_code, found) == (0, [warned_of] if warned_of else [])


def test_what_a_companion_recalls_is_not_what_the_party_brought(start):
    story = """
        characters.ida = { name = "Ida", base = "bulwark", recalls = ["saw_it"] }
        [nodes.start]
        text = "x"
        do = [{ join = "ida" }, { say = "{recalls('saw_it')}" }]
        ending = "other"
    """
    game = start(story, None, system="cryptcrawl")
    assert [each.text for each in game.opening if each.type == "text"][1] == "false"
