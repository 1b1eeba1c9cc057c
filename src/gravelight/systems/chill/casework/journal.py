"""What the envoys have found out, for the journal."""

from gravelight.core.events import Document
from gravelight.engine.run import Run


def papers(run: Run) -> list[Document]:
    return []
