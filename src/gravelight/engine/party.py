"""Choosing who plays."""

from collections.abc import Collection, Sequence

from gravelight.core.dice import Dice
from gravelight.core.errors import GravelightError
from gravelight.core.grammar import counted
from gravelight.core.safe_text import slug
from gravelight.engine.careers import WizardContext
from gravelight.engine.people.cast import companions_of
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member, System
from gravelight.engine.wizard import Wizard, WizardSetup
from gravelight.story.adventure import Adventure

USUAL_SIZE = 4
CREATE = "create"  # in place of a name: someone who is yet to be made
NEW = "A new character"


class PartyError(GravelightError):
    pass


def unused_id(name: str, taken: Collection[str]) -> str:
    stem = slug(name) or "character"
    ids = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 4)))
    return next(id for id in ids if id not in taken and id != CREATE)


def on_offer(adventure: Adventure) -> dict[str, Member]:
    """Return the ready-made characters that a player may begin with: all but the companions."""
    everyone = find_system(adventure.header.system).ready_made(adventure)
    return {id: each for id, each in everyone.items() if id not in companions_of(adventure)}


def suggested_party(adventure: Adventure) -> list[str]:
    fewest, most = adventure.party_size
    named = [id for id in adventure.header.party if id not in companions_of(adventure)]
    return named or list(on_offer(adventure))[: max(fewest, min(most, USUAL_SIZE))]


def gather(adventure: Adventure, party: Sequence[str | Member] | None) -> list[Member]:
    """Turn ready-made characters' names into members, and check that the party can play."""
    wanted = suggested_party(adventure) if party is None else party
    members = [_ready_made(adventure, each) if isinstance(each, str) else each for each in wanted]
    ids = [member.id for member in members]
    if twice := [id for id in ids if ids.count(id) > 1]:
        raise PartyError(f"the party names '{twice[0]}' twice")
    for member in (each for each in members if each.id in companions_of(adventure)):
        if (name := _ready_made(adventure, member.id).name) != member.name:
            raise PartyError(f"{member.name} needs another id: '{member.id}' is {name}'s here")
        raise PartyError(
            f"{name} joins in the course of this story, and cannot begin it; to test with them "
            "there, use --join, or 'companions' under a flow's [start]"
        )
    _check_size(adventure, len(members))
    if dead := [member.name for member in members if not member.alive]:
        raise PartyError(f"{dead[0]} is dead")
    if not any(member.standing for member in members):
        raise PartyError("no one in the party is on their feet; they need rest between cases")
    return members


def _ready_made(adventure: Adventure, name: str) -> Member:
    try:
        id = adventure.context.names["characters"].resolve(name)
    except ValueError as error:
        raise PartyError(str(error)) from None
    return find_system(adventure.header.system).ready_made(adventure)[id]


def _check_size(adventure: Adventure, count: int) -> None:
    fewest, most = adventure.party_size
    if not fewest <= count <= most:
        size = counted(most, "character")
        size = size if fewest == most else f"{fewest} to {size}"
        raise PartyError(f"{adventure.header.title} takes {size}, not {count}")


def recruiting(
    adventure: Adventure, party: Sequence[str | Member], dice: Dice, *, at_random: bool = False
) -> Wizard[list[str | Member]]:
    """Prompt to make someone for each `CREATE`. One alone makes as few as the adventure takes."""
    system = find_system(adventure.header.system)
    wanted = [CREATE] * adventure.party_size[0] if list(party) == [CREATE] else party
    if CREATE in wanted:  # better to hear of a fault now than when they are made
        _check_size(adventure, len(wanted))
        for name in (each for each in wanted if isinstance(each, str) and each != CREATE):
            _ready_made(adventure, name)

    def recruit(context: WizardContext) -> list[str | Member]:
        made = list(wanted)
        for index in (at for at, each in enumerate(wanted) if each == CREATE):
            ids = (each.id for each in made if not isinstance(each, str))
            made[index] = system.careers.create(
                context, {*ids, *system.ready_made(adventure)}, at_random=at_random
            )
        return made

    return Wizard(NEW, recruit, dice, WizardSetup(system, wanted, adventure, at_random))


def creation(
    system: System, dice: Dice, taken: Collection[str] = (), *, at_random: bool = False
) -> Wizard[Member]:
    def create(context: WizardContext) -> Member:
        return system.careers.create(context, taken, at_random=at_random)

    return Wizard(NEW, create, dice, WizardSetup(system, [CREATE], at_random=at_random))


def between_cases(system: System, party: Sequence[Member], dice: Dice) -> Wizard[Sequence[Member]]:
    def rest(context: WizardContext) -> Sequence[Member]:
        return system.careers.between_cases(context, party)

    return Wizard("Between cases", rest, dice, WizardSetup(system, party))
