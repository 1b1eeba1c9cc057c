"""Writing up a game that has ended, for the roster's case files and its bestiary."""

from gravelight.core.events import Paragraph
from gravelight.engine.game import Game
from gravelight.engine.member import Member
from gravelight.storage.case_files import BestiaryPage, Envoy, Gear, Report
from gravelight.storage.roster import RosterContents


def file_report(contents: RosterContents, game: Game) -> None:
    pages = {each.name: each for each in contents.bestiary}
    for sheet in game.bestiary():
        page = pages.get(sheet.name) or BestiaryPage(name=sheet.name)
        pages[sheet.name] = page.with_lines_of(sheet)
    contents.bestiary = list(pages.values())
    for index, each in enumerate(contents.cases):
        if each.id == game.adventure.header.id:
            contents.cases[index] = each.model_copy(update={"report": _report(game)})


def _report(game: Game) -> Report:
    # The debrief may end with a chapter of false leads, which is no question's.
    chapters = dict(zip(game.adventure.questions, game.debrief(), strict=False))
    findings = [
        f"{each.title} {each.summary} ({'right' if each.is_solved else 'wrong'})."
        for id, each in chapters.items()
        if id in game.position.state.theories
    ]
    return Report(
        ending=game.ending or "other",
        heading=game.scene_title,
        text=[each.text for each in game.recap() if isinstance(each, Paragraph)],
        findings=findings,
        solved=[id for id, each in chapters.items() if each.is_solved],
        party=[_envoy(game, each) for each in game.homecoming()],
        flags=[name for name, value in game.vars.items() if value is True],
    )


def _envoy(game: Game, member: Member) -> Envoy:
    carried = game.carried.get(member.id, {}) if member.alive else {}
    items = (game.adventure.items[each] for each in carried)
    gear = [Gear(name=each.name, weapon=each.weapon) for each in items if each.weapon]
    return Envoy(id=member.id, name=member.name, died=not member.alive, gear=gear)
