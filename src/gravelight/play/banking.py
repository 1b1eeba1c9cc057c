"""Carrying what became of a party from its game to the roster."""

from collections.abc import Sequence

from gravelight.core.errors import GravelightError
from gravelight.core.grammar import listed
from gravelight.engine.system import Member
from gravelight.play.case_reports import file_report
from gravelight.play.playthrough import Playthrough
from gravelight.storage.characters import Character
from gravelight.storage.roster import ChangedMeanwhile, Grave, Roster, RosterContents


def bury(roster: Roster, playthrough: Playthrough) -> list[Member]:
    """Put an ironman game's dead on the memorial at once. Return the newly buried."""
    game, case = playthrough.game, playthrough.case
    with roster.changing() as contents:
        graves = contents.graves_of(case)
        dead = [] if case.id in contents.banked else [e for e in game.dead if e.id not in graves]
        for member in dead:
            character = Character(game.adventure.header.system, member)
            if member.id in case.from_roster and not contents.has_a_stranger_as(character):
                contents.living.pop(member.id, None)
            contents.memorial.append(Grave(_epitaph(playthrough), character, case.id))
    return dead


def is_banked(roster: Roster, playthrough: Playthrough) -> bool:
    return playthrough.case.id in roster.read().banked


def bank(roster: Roster, playthrough: Playthrough, *, regardless: bool = False) -> list[Character]:
    """Put the party on the roster as the ending leaves it. Return the survivors."""
    game, case = playthrough.game, playthrough.case
    header = game.adventure.header
    if game.ending is None:
        raise GravelightError("only an ending can be banked, and this game is not over")
    if game.started_with:
        raise GravelightError("this game began in mid-story, as a test, so it cannot be banked")
    party = [Character(header.system, member) for member in game.homecoming()]
    with roster.changing() as contents:
        if case.id in contents.banked:
            raise GravelightError("an ending of this game is banked already")
        graves = contents.graves_of(case)
        party = [each for each in party if each.member.alive or each.member.id not in graves]
        for index, each in enumerate(party):
            if each.member.id not in case.from_roster and contents.has_a_stranger_as(each):
                party[index] = contents.apart_from_others(each)
        # A recruit who is on the roster already may have had a career since.
        veterans = contents.living.keys() & game.position.state.recruited
        played = [each for each in party if each.member.id not in veterans]
        if not regardless and (changed := _changed(contents, played, playthrough)):
            raise ChangedMeanwhile(
                f"On the roster, {listed(changed)} {'has' if len(changed) == 1 else 'have'} "
                "changed since this game began. Banking this ending would replace that."
            )
        for character in played:
            if (id := character.member.id) in (*case.from_roster, *graves):
                contents.exhume(id)
            if id in case.from_roster and id in contents.living:  # they may have changed them since
                character = character.with_pronouns(contents.living[id].pronouns)
            contents.put(character, _epitaph(playthrough))
        contents.banked.append(case.id)
        file_report(contents, game)
        contents.last_party = [each.member.id for each in party if each.member.alive]
    survivors = (contents.living[id] for id in contents.last_party)
    return [Character.of(each.table, each.system) for each in survivors]


def _epitaph(playthrough: Playthrough) -> str:
    return f"Died in {playthrough.game.adventure.header.title}."


def _changed(
    contents: RosterContents, party: Sequence[Character], playthrough: Playthrough
) -> list[str]:
    case, adventure = playthrough.case, playthrough.game.adventure
    entered = {e.id: Character(adventure.header.system, e) for e in case.members(adventure)}
    missed = set(case.from_roster) - contents.graves_of(case).keys()

    def has_changed(id: str) -> bool:
        now = contents.living.get(id)
        if now is None or id not in entered:
            return now is not None or id in missed
        return now.with_pronouns("").member != entered[id].with_pronouns("").member

    return [each.member.name for each in party if has_changed(each.member.id)]


def news_of(banked: Playthrough) -> str:
    party = banked.game.homecoming()
    places = {
        "On the roster": [each.name for each in party if each.alive],
        "On the memorial": [each.name for each in party if not each.alive],
    }
    return " ".join(f"{place}: {listed(names)}." for place, names in places.items() if names)
