"""Tries an author's settings and plots in every pairing, for `check`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gravelight.authoring.check.report import Report, findings
from gravelight.cases import blame
from gravelight.cases.pairing import choose_pairing
from gravelight.cases.party import blank_case
from gravelight.cases.request import CaseError, Request
from gravelight.cases.shelf import Shelf, bundled
from gravelight.cases.writing import Progress, draft_case, findings_in
from gravelight.core.errors import Fault, FileRefused
from gravelight.core.safe_text import printable
from gravelight.engine.party import gather


def check_parts(files: Sequence[Path], progress: Progress = lambda _: None) -> Report:
    """Write and check a case for each pairing that has one of these files in it."""
    try:
        shelf = bundled().with_files(files)
    except FileRefused as refused:
        return Report(findings(refused.faults))
    names = {printable(str(each)) for each in files}
    pairs = [
        (setting.id, plot.id)
        for setting in shelf.settings.values()
        for plot in shelf.plots_for(setting)
        if {setting.source.name, plot.source.name} & names
    ]
    # One fault is met in many pairings, and is told once.
    faults = {(e.file, e.line, e.code): e for e in _unpaired(shelf) if e.file in names}
    for seed, (setting, plot) in enumerate(pairs):
        progress(f"Pairing {seed + 1} of {len(pairs)}: {setting} with {plot}")
        request = Request(seed, tuple(gather(blank_case(), None)), setting=setting, plot=plot)
        for each in _faults_of(request, shelf):
            faults.setdefault((each.file, each.line, each.code), each)
    return Report(findings(faults.values()))


def _unpaired(shelf: Shelf) -> Iterator[Fault]:
    for plot in shelf.plots.values():
        if not any(plot.keys.fits(each.keys) for each in shelf.settings.values()):
            message = "no setting of its 'eras' has all that this plot 'needs'"
            yield plot.source.fault(("needs",), message, code="bad-value")


def _faults_of(request: Request, shelf: Shelf) -> Sequence[Fault]:
    pairing = choose_pairing(request, shelf)
    try:
        case = draft_case(request, pairing)
    except FileRefused as refused:
        return refused.faults
    except CaseError as error:
        return [pairing.plot.source.fault(("signs",), str(error), code="bad-value")]
    return [blame.traced(each, case.draft, case.text) for each in findings_in(case)]
