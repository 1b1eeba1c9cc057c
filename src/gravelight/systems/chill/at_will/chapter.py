"""What acting at will adds to the game. The menu itself is imported only when it is opened."""

from collections.abc import Iterable, Iterator

from gravelight.core.events import Document, Paragraph
from gravelight.core.prompts import Option
from gravelight.engine.places.index import gazetteer_of
from gravelight.engine.run import Run
from gravelight.story.clock import in_words
from gravelight.story.vocabulary import Builtin, LooseNames
from gravelight.systems.chill import goods, guards
from gravelight.systems.chill.at_will.kinds import KINDS
from gravelight.systems.chill.catalog import DATA
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.goods import preparations
from gravelight.systems.chill.remedies import option
from gravelight.systems.chill.rules.art import DREAM
from gravelight.systems.chill.world import world

_PACKAGE = "gravelight.systems.chill.at_will"


def entries(run: Run) -> Iterable[Option]:
    from gravelight.systems.chill.at_will import menu

    return menu.entries(run)


def _interludes(run: Run) -> Iterator[Option]:
    now = preparations(run)
    if near := guards.near(run):
        yield option("fetch", f"Call {guards.names(run, near)} off guard", "", advised=False)
    elif now.guards:  # always, so that a party which lacks their skills is never stuck
        label = f"Send for {guards.names(run, now.guards)}"
        yield option("fetch", label, "30 minutes", advised=False)
    can_read = now.post and run.node.safe is not False and any(e.able for e in world(run).party)
    if can_read and any(each.due <= run.state.clock for each in now.post):
        yield option("post", "Open what S.A.V.E. has sent", "")


def _at_ease(run: Run) -> bool:
    now = preparations(run)
    return not (now.guards or now.defences or now.post or now.last_place)


def _is_guarded_at(run: Run, node: str) -> bool:
    place = gazetteer_of(run.adventure).places.get(node, f"nodes/{node}")
    return any(each.place == place for each in preparations(run).guards)


def papers(run: Run) -> list[Document]:
    """Return the journal's page of what has been laid, posted and sent for, if anything has."""
    from gravelight.systems.chill.at_will.deed import money

    now, clock, names = preparations(run), run.state.clock, DATA["at_will.toml"]["journal"]

    def place(key: str) -> str:
        return gazetteer_of(run.adventure).names.get(key, "where you left it")

    lines = [
        *(f"{guards.names(run, [e])} is on guard: {e.over or place(e.place)}." for e in now.guards),
        *(
            f"{names[each.kind]}: {place(each.place)}."
            for each in now.defences
            if each.until is None or clock < each.until
        ),
        *(
            f"{names[each.kind]}."
            for each in now.advantages
            if not each.person and (each.until is None or clock < each.until)
        ),
        *(
            f"From S.A.V.E., {each.service}: "
            + (f"due in {in_words(each.due - clock)}." if each.due > clock else "it has come.")
            for each in now.post
        ),
        *([f"Money in hand: {money(run, goods.cash(run))}."] if now.gained else ()),
    ]
    return (
        [Document("preparations:", "Preparations", tuple(map(Paragraph, lines)))] if lines else []
    )


CHAPTER = Chapter(
    "glossary-at-will.toml",
    steps={},
    builtins={
        "guarded": Builtin(
            bool, lambda run, id: any(e.person == id for e in preparations(run).guards), "people"
        ),
        "guarded_at": Builtin(bool, _is_guarded_at, "nodes"),
    },
    names={"goods": LooseNames("ordinary thing", goods.prices())},
    routines={
        **{f"try:{id}": f"{_PACKAGE}.menu:STEPS" for id in KINDS},
        f"try:{DREAM}": f"{_PACKAGE}.menu:DREAMING",
        "party:fetch": f"{_PACKAGE}.making_ready:FETCH",
        "party:post": f"{_PACKAGE}.post:OPEN",
    },
    interludes=_interludes,
    at_ease=_at_ease,
)
