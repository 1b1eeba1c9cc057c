"""The story view is short, and leaves nothing that matters unsaid."""

import random
import re
from itertools import dropwhile, pairwise, takewhile

import pytest

from benchmarks.story_view import lines_of_rules
from gravelight import Game, load_adventure
from gravelight.core.events import Heading, Note, Roll
from gravelight.core.retelling.story import Retelling
from gravelight.engine.fight_menu import AUTO, AUTO_ROUND
from gravelight.engine.registry import find_system
from gravelight.play.playthrough import Playthrough
from gravelight.play.retold_page import Reteller, in_whole_rounds, retold_story
from gravelight.storage.library import bundled
from gravelight.tui.panes.page import Page

GAMES, MOST_ANSWERS = 15, 250
SMALLEST_PAGE = 17  # lines at 80×24, with two for the party
NO_MEASURE = ("actions", "health")  # one refills each round, and the other is told as wounds
GAUGE = re.compile(r"Stamina|Willpower|fatigue|Toughness|Life Point|Drama Point")
WOUND = re.compile(r"(?:light|medium|heavy|critical) wound|(?:minor|serious|grievous) [a-z]+")
ABBREVIATION = re.compile(r"\b(IP|HLT|VIG|EML|LP|DP|ACE|STA|WPR)\b")
MISS = re.compile(r"miss|mistime|past|wide|short|\bair\b|where {whom} was|cannot|held off|fooled")
FIGHTS = {
    "warwick-house": "two-corpses",
    "cast-offs": "drill-fight",
    "lych-way": "toll-fight",
    "the-quiet-hour": "the-walkers",
}
DEATH = re.compile(r"dead|dies|died|killed|death|slain")


def retellings(adventure, events):
    return [each for each in retold_story(adventure, events) if isinstance(each, Retelling)]


@pytest.mark.parametrize("id", bundled())
def test_it_has_at_most_a_third_of_the_full_views_dice_and_bookkeeping(id):
    full, story = lines_of_rules(id)
    assert 0 < story <= full / 3


def turns_at_random(adventure, seed):
    """Yield the party before and after each answer, with its events."""
    chance, game = random.Random(seed), Game.start(adventure, seed=seed)
    for _ in range(MOST_ANSWERS):
        if not game.prompt:
            return
        before = party_of(game)
        events = game.answer(chance.choice(game.prompt.options) if game.prompt.options else "1")
        yield before, events, party_of(game)


def party_of(game):
    alive = {each.id: each.alive for each in game.members}
    return {each.id: (each, alive[each.id]) for each in game.statuses()}


def results_in(events):
    """Yield what the full view says came of things, without the dice that were rolled for it."""
    for event in events:
        if isinstance(event, Note):
            yield re.sub(r"\d*d\d+", "", event.text)
        elif isinstance(event, Roll) and not event.secret:
            yield f"{event.what}: {event.total}"


def adds_up_to(change, text):
    """Say whether some of the numbers in the text, added or taken away, come to the change."""
    sums = {0}
    for number in map(int, re.findall(r"\d+", text)):
        sums |= {each + sign * number for each in sums for sign in (1, -1)}
    return change in sums


def unsaid(before, after, full, story):
    """Yield each change to a character that the notes and rolls give, and the story does not."""
    (was, was_alive), (now, is_alive) = before, after
    names = re.compile(
        rf"{re.escape(now.short_name)}|{re.escape(now.name)}|\b([Aa]ll|[Ee]veryone|[Ee]ach|[Pp]arty)\b"
    )
    figures = " ".join(line for line in full if names.search(line) and GAUGE.search(line))
    full, story = (" ".join(filter(names.search, lines)) for lines in (full, story))
    for old, new in zip(was.gauges, now.gauges, strict=False):
        change = new.value - old.value if new.id not in NO_MEASURE else 0
        is_told = adds_up_to(change, figures)
        # A blow can be for more than there was left to lose.
        if change and is_told and is_alive and new.value > 0 and not adds_up_to(change, story):
            yield f"{now.name}: {change:+} {new.label}"
    if is_alive and was != now:
        yield from (f"{now.name}: {each}" for each in WOUND.findall(full) if each not in story)
    if was_alive and not is_alive and not DEATH.search(story):
        yield f"{now.name} has died"


@pytest.mark.parametrize("id", bundled())
def test_no_wound_death_loss_or_gain_is_left_unsaid(id):
    adventure, changes = load_adventure(id), 0
    for seed in range(GAMES):
        for before, events, after in turns_at_random(adventure, seed):
            full = list(results_in(events))
            story = [line.text for each in retellings(adventure, events) for line in each.sentences]
            for who in before.keys() & after.keys():
                changes += before[who] != after[who]
                assert not list(unsaid(before[who], after[who], full, story)), (seed, full, story)
            for gain in (each for each in events if isinstance(each, Note) and each.gain):
                thing = gain.text.rpartition(": ")[2].rstrip(".")
                assert thing.lower() in " ".join(story).lower(), (seed, full, story)
    assert changes > GAMES


@pytest.mark.parametrize("id", bundled())
def test_a_miss_reads_as_one_and_names_its_target(id):
    adventure = load_adventure(id)
    own = (each.model_dump() for each in adventure.words.values())
    tables = (*own, *find_system(adventure.header.system).words().values())
    misses = [each for table in tables for each in table.get("miss", ())]
    assert [each for each in misses if not (MISS.search(each) and "{whom}" in each)] == []


def fought(adventure, node, seed):
    """Return the story of a fight: two rounds of suggested orders, and then Auto."""
    playthrough = Playthrough.begin(Game.start(adventure, seed=seed, start=node))
    events = list(playthrough.game.opening)
    while playthrough.game.node == node and (prompt := playthrough.game.prompt):
        is_late = sum(isinstance(each, Heading) for each in events) > 2
        auto = [each for each in prompt.options if each.id == "auto" and is_late]
        answer = auto[0] if auto else prompt.sensible or prompt.options[0]
        events += playthrough.play(answer, auto_stops=True, asks_who=False)
    return retold_story(adventure, events)


@pytest.mark.parametrize(("id", "node"), FIGHTS.items())
def test_a_fight_has_no_echo_abbreviation_or_empty_round(id, node):
    adventure = load_adventure(id)
    for seed in range(10, 15):
        story = fought(adventure, node, seed)
        for one, other in pairwise(story):
            assert not (isinstance(one, Heading) and isinstance(other, Heading)), seed
            if isinstance(other, Retelling):
                assert other.text != getattr(one, "text", ""), seed
                assert not ABBREVIATION.search(other.text), seed


def lines_of_the_rounds(news):
    """Count a fight's lines as the app sets them, from the first heading to the fight's end."""
    rounds = list(dropwhile(lambda each: not isinstance(each, Heading), news))
    page = Page()
    page.show(list(takewhile(lambda each: isinstance(each, Heading | Retelling | Note), rounds)))
    page.fit(80, 24)
    return page.length


@pytest.mark.parametrize("order", [AUTO.id, AUTO_ROUND.id])
@pytest.mark.parametrize(("id", "node"), FIGHTS.items())
def test_what_auto_tells_fits_the_smallest_page(id, node, order):
    adventure, lengths = load_adventure(id), []
    for seed in (*range(8), 153, 187, 229):  # the last are long fights in The Lych Way
        playthrough = Playthrough.begin(Game.start(adventure, seed=seed, start=node))
        while playthrough.game.node == node and (prompt := playthrough.game.prompt):
            auto = [each for each in prompt.options if each.id == order]
            playthrough.play(
                auto[0] if auto else prompt.options[0], auto_stops=True, asks_who=False
            )
            lengths.append(lines_of_the_rounds(Reteller().page_of(playthrough).news))
    assert 3 < max(lengths) <= SMALLEST_PAGE


@pytest.mark.parametrize(("id", "node"), FIGHTS.items())
def test_a_round_that_is_fought_by_hand_fits_the_smallest_page(id, node):
    adventure = load_adventure(id)
    for seed in range(10, 15):
        story = in_whole_rounds(fought(adventure, node, seed))
        starts = [at for at, each in enumerate(story) if isinstance(each, Heading)]
        for start, end in pairwise([*starts, None]):
            assert 1 < lines_of_the_rounds(story[start:end]) <= SMALLEST_PAGE, seed
