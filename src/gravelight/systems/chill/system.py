"""CHILL, as the engine sees it."""

from collections.abc import Iterable, Sequence

from gravelight.core.events import Document
from gravelight.core.frozen import replace
from gravelight.core.retelling.phrasebook import Words
from gravelight.core.views import Board, Status
from gravelight.engine.attempts.vocabulary import with_attempts
from gravelight.engine.people.vocabulary import with_people
from gravelight.engine.run import Run
from gravelight.engine.system import System
from gravelight.systems.chill import (
    all_chapters,
    characters,
    companions,
    goods,
    guards,
    lore,
    remedies,
    surroundings,
)
from gravelight.systems.chill.at_will import chapter as acting
from gravelight.systems.chill.at_will.kinds import KINDS
from gravelight.systems.chill.careers import awards, record
from gravelight.systems.chill.careers.careers import ChillCareers
from gravelight.systems.chill.catalog import DATA
from gravelight.systems.chill.facts import journal
from gravelight.systems.chill.fight.board import board
from gravelight.systems.chill.people.journal import papers as people_papers
from gravelight.systems.chill.reference import PRIMER, reference
from gravelight.systems.chill.rules import harm
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.sheet import gauges, sheet, statuses
from gravelight.systems.chill.timekeeping import pass_time, spend_moments
from gravelight.systems.chill.tutor.tutor import ChillTutor
from gravelight.systems.chill.world import World, change, put, world


def _battle(run: Run) -> Battle | None:
    if not world(run).fight:
        return None
    # Imported here, since it brings in all the rules of a fight.
    from gravelight.systems.chill.fight.staging import battle_of

    return battle_of(run)


class Chill(System):
    title = "CHILL"
    data = DATA
    careers = ChillCareers()
    tutor = ChillTutor()
    world_type = World
    routines = all_chapters.ROUTINES
    primer = PRIMER
    pronouns = DATA["envoys.toml"]["pronouns"]
    vocabulary = with_attempts(with_people(all_chapters.VOCABULARY), KINDS, people=("people",))

    ready_made = staticmethod(characters.ready_made)
    character = staticmethod(record.read)
    on_joining = staticmethod(companions.on_joining)
    on_leaving = staticmethod(companions.on_leaving)
    pass_time = staticmethod(pass_time)
    interludes = staticmethod(all_chapters.options)
    at_will = staticmethod(acting.entries)
    at_ease = staticmethod(all_chapters.at_ease)
    gauges = staticmethod(gauges)
    sheet = staticmethod(sheet)
    reference = staticmethod(reference)
    bestiary = staticmethod(lore.pages)
    outlook = staticmethod(surroundings.summary)

    def glossaries(self) -> Iterable[str]:
        return (DATA.text(each.glossary) for each in all_chapters.CHAPTERS)

    def words(self) -> Words:
        return DATA["words.toml"]

    def finish(self, run: Run) -> None:
        guards.fetch(run, goods.preparations(run).guards)
        awards.pay(run)

    def before_prompt(self, run: Run) -> None:
        guards.follow_the_party(run)
        for envoy in world(run).party:
            if envoy.fled:
                put(run, replace(envoy, fled=False))
                if envoy.standing:
                    run.note(f"{envoy.subject} has stopped running.")
                    run.mark("working")
        # What holds the whole party for only a moment is not worth a prompt.
        while not any(envoy.present for envoy in world(run).party):
            seconds = remedies.seconds_to_wait(run)
            if seconds is None or seconds > MINUTE:
                break
            spend_moments(run, max(1, seconds))

    def after_choice(self, run: Run) -> None:
        """Charge a round of bleeding for pressing on, and let brief conditions wear off."""
        if world(run).sheltering:
            change(run, sheltering=False)
        for envoy in world(run).party:
            if envoy.body.bleeding:
                put(run, harm.bleed(run, envoy))
        if world(run).unseen.spells or any(envoy.conditions for envoy in world(run).party):
            spend_moments(run, harm.ROUND)

    def statuses(self, run: Run) -> Sequence[Status]:
        return statuses(run, _battle(run))

    def papers(self, run: Run) -> Sequence[Document]:
        return [*journal.papers(run), *people_papers(run), *acting.papers(run)]

    def clue(self, run: Run, id: str) -> Document:
        return journal.clue(run, id)

    def board(self, run: Run) -> Board | None:
        return board(battle) if (battle := _battle(run)) else None


CHILL = Chill()
