"""The tension, lists and clocks as the player sees them: beside the party, and in the journal."""

from gravelight.core.events import Document, Paragraph, Verse
from gravelight.core.oracle.scenes import TENSIONS
from gravelight.core.oracle.state import LISTS, Clock, OracleState
from gravelight.core.views import Readout
from gravelight.engine.free.oracle.keeping import oracle_of
from gravelight.engine.run import Run


def tension_in_words(tension: int) -> str:
    return f"{tension} of {max(TENSIONS)}, {TENSIONS[tension]}"


def clock_in_words(clock: Clock) -> str:
    return f"{clock.name}: {clock.filled} of {clock.segments}{', full' if clock.is_full else ''}"


def list_lines(oracle: OracleState, kind: str) -> list[str]:
    return [*oracle.names(kind), *(f"{name} (closed)" for name in oracle.names(kind, closed=True))]


def page(title: str, lines: list[str]) -> Document:
    return Document(f"oracle/{title.lower()}", title, (Verse("\n".join(lines)),))


def _sections(oracle: OracleState) -> dict[str, list[str]]:
    """Return the lines of the lists and the clocks by title, without any that are empty."""
    lines = {title: list_lines(oracle, kind) for kind, title in LISTS.items()}
    lines["Clocks"] = [clock_in_words(clock) for clock in oracle.clocks]
    return {title: each for title, each in lines.items() if each}


def summary(oracle: OracleState) -> Document:
    """Return everything on one short page."""
    lines = [f"{title}: {' · '.join(each)}" for title, each in _sections(oracle).items()]
    return page("Lists and clocks", [*lines, f"Tension: {tension_in_words(oracle.tension)}"])


def _pages(oracle: OracleState) -> list[Document]:
    """Return a page for each list that has anything on it, for the clocks, and for the tension."""
    tension = Paragraph(f"{tension_in_words(oracle.tension)}.")
    return [
        *(page(title, each) for title, each in _sections(oracle).items()),
        Document("oracle/tension", "Tension", (tension,)),
    ]


def _has_an_oracle(run: Run) -> bool:
    return run.script.is_free or (run.state.is_sealed and run.state.oracle is not None)


def oracle_papers(run: Run) -> list[Document]:
    """Return the journal's pages, which it shows last first. An adventure has none."""
    return _pages(oracle_of(run))[::-1] if _has_an_oracle(run) else []


def oracle_readouts(run: Run) -> list[Readout]:
    if not _has_an_oracle(run):
        return []
    oracle = run.state.oracle or OracleState()
    return [
        Readout("oracle/tension", "Tension", oracle.tension, max(TENSIONS)),
        *(Readout(f"clock/{e.name}", e.name, e.filled, e.segments) for e in oracle.clocks),
    ]
