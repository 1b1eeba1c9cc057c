"""Carrying what became of a party from its game to the roster."""

from collections.abc import Sequence

from gravelight.core.errors import GravelightError
from gravelight.core.grammar import listed
from gravelight.engine.system import Member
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
        if not regardless and (changed := _changed(contents, party, playthrough)):
            raise ChangedMeanwhile(
                f"On the roster, {listed(changed)} {'has' if len(changed) == 1 else 'have'} "
                "changed since this game began. Banking this ending would replace that."
            )
        for character in party:
            if character.member.id in (*case.from_roster, *graves):
                contents.exhume(character.member.id)
            contents.put(character, _epitaph(playthrough))
        contents.banked.append(case.id)
        contents.last_party = [each.member.id for each in party if each.member.alive]
    return [Character.of(each.table, each.system) for each in party if each.member.alive]


def _epitaph(playthrough: Playthrough) -> str:
    return f"Died in {playthrough.game.adventure.header.title}."


def _changed(
    contents: RosterContents, party: Sequence[Character], playthrough: Playthrough
) -> list[str]:
    case = playthrough.case
    entered = {member.id: member for member in case.members(playthrough.game.adventure)}
    missed = set(case.from_roster) - contents.graves_of(case).keys()

    def has_changed(id: str) -> bool:
        now = contents.living.get(id)
        return now.member != entered.get(id) if now else id in missed

    return [each.member.name for each in party if has_changed(each.member.id)]


def news_of(banked: Playthrough) -> str:
    party = banked.game.homecoming()
    places = {
        "On the roster": [each.name for each in party if each.alive],
        "On the memorial": [each.name for each in party if not each.alive],
    }
    return " ".join(f"{place}: {listed(names)}." for place, names in places.items() if names)
