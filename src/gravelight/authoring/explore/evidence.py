"""What one round has shown, what it could not settle, and which facts would settle that."""

from collections.abc import Callable, Iterable

from gravelight.authoring.explore.actions import Leeway
from gravelight.authoring.explore.graph import Edge, Region, Trust
from gravelight.authoring.explore.leading import Leading
from gravelight.authoring.explore.marks import DOUBT, Fact, route_in_words
from gravelight.authoring.explore.places import Place
from gravelight.authoring.explore.reach import Reach
from gravelight.authoring.explore.results import Code, DeepFault, Doubt, NoteCode
from gravelight.authoring.explore.routes import Routes
from gravelight.authoring.originals import original_node, original_owner

_MOST_CONFIRMED = 20  # findings with no sure route, each of which costs a search of its own


class Evidence:
    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self.routes = Routes(reach)
        self.program = reach.encoding.program
        self.adventure = self.program.adventure
        self.findings: dict[tuple[str, str], DeepFault] = {}
        self.notes: dict[tuple[str, str], DeepFault] = {}
        self.doubts: dict[tuple[str, str], Doubt] = {}
        self.wanted: set[Fact] = set()
        self.has_every_note = True
        self._confirmations = 0

    def name(self, node: str) -> str:
        return original_node(self.adventure, node)

    def all_at(self, test: Callable[[Place], bool]) -> Region:
        """Return the reachable states at each place that passes the test."""
        pairs = enumerate(zip(self.reach.places, self.reach.states, strict=True))
        return {n: states for n, (place, states) in pairs if test(place) and states.satisfiable()}

    def report(self, code: Code, owner: str, message: str, route: list[str]) -> None:
        """Add a finding, unless another copy of the same owner has it already."""
        owner = original_owner(self.adventure, owner)
        self.findings.setdefault((code, owner), DeepFault(code, owner, message, route))

    def note(self, code: NoteCode, owner: str, message: str, route: list[str]) -> None:
        owner = original_owner(self.adventure, owner)
        self.notes.setdefault((code, owner), DeepFault(code, owner, message, route))

    @property
    def is_final(self) -> bool:
        """Whether, so far, no later round is called for."""
        return self.wanted <= self.program.tracked and not self.program.is_a_sketch

    def doubt(self, owner: str, question: str, route: Iterable[Edge] = ()) -> None:
        owner = original_owner(self.adventure, owner)
        self.doubts.setdefault((owner, question), Doubt(owner, question, in_words(route)))

    def doubt_if_reached(self, region: Region, owner: str, question: str) -> bool:
        """Record the doubt unless play never gets there, which only the last round looks into."""
        route = self.likeliest_route(region) if self.is_final else []
        if route is not None:
            self.doubt(owner, question, route)
        return route is not None

    def likeliest_route(self, region: Region, best: Trust = Trust.SURE) -> list[Edge] | None:
        """Return a route to the region, if there may be one. Ask for the facts it is blind to."""
        if best is Trust.SURE and (route := self.routes.to(region, best)) is not None:
            return route
        route = self.routes.to(region, Trust.BLIND)
        self.wanted.update(*(edge.untracked for edge in route or ()))
        return route

    def playable_route(self, region: Region, owner: str, question: str) -> list[Edge] | None:
        """Return a route to the region if it can really be reached. If it may be, record that."""
        if (route := self.routes.to(region, Trust.SURE)) is not None:
            return route
        if (route := self.likeliest_route(region, Trust.BLIND)) is None:
            return None
        return route if self.is_confirmed(route, region, owner, question) else None

    def is_confirmed(self, route: list[Edge], region: Region, owner: str, question: str) -> bool:
        """Whether the region is reached though its route is in doubt. If not, record that."""
        if not any(edge.untracked for edge in route) and self._is_reached_anyhow(region):
            return True
        self.doubt(owner, question, route)
        return False

    def _is_reached_anyhow(self, region: Region) -> bool:
        """Whether play can reach the region, whichever way all that is in doubt turns out."""
        self._confirmations += 1
        if self._confirmations > _MOST_CONFIRMED:
            return False
        encoding = self.reach.encoding
        found = Leading(self.reach, region, _is_decided_by_the_state, Leeway.NONE)[0]
        decided = encoding.space.variables(f for f in self.program.domains if f.kind == "decided")
        return (encoding.at_first & encoding.at_first.imp(found).forall(decided)).satisfiable()


def _is_decided_by_the_state(edge: Edge) -> bool:
    if edge.trust is not Trust.DOUBTED:
        return edge.trust is Trust.SURE
    return DOUBT not in edge.marks


def in_words(route: Iterable[Edge]) -> list[str]:
    return route_in_words(mark for edge in route for mark in edge.marks)
