"""A flow's kept transcript, as a syrupy snapshot."""

from pathlib import Path
from typing import Any

from syrupy.assertion import SnapshotAssertion
from syrupy.data import SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.location import PyTestLocation

from gravelight.core.errors import GravelightError
from gravelight.play.flows import transcripts
from gravelight.play.flows.runner import run_flow


class Transcript(SingleFileSnapshotExtension):
    """The test's file is the flow, and its snapshot is the file that `gravelight test` keeps."""

    _write_mode = WriteMode.TEXT
    file_extension = "txt"

    @classmethod
    def get_location(cls, *, test_location: PyTestLocation, index: Any) -> str:
        return str(transcripts.path_for(Path(test_location.filepath)))

    @classmethod
    def matches_test_location(
        cls, *, test_location: PyTestLocation, snapshot_location: str
    ) -> bool:
        return snapshot_location == cls.get_location(test_location=test_location, index=0)

    def discover_snapshots(self, **where: Any) -> SnapshotCollections:
        # Syrupy deletes what it discovers and no test uses, and this folder is the author's.
        return SnapshotCollections()

    def read_snapshot_data_from_location(
        self, *, snapshot_location: str, **rest: Any
    ) -> str | None:
        return transcripts.kept(Path(snapshot_location))

    @classmethod
    def write_snapshot_collection(cls, *, snapshot_collection: Any, **rest: Any) -> None:
        (snapshot,) = snapshot_collection
        transcripts.keep(Path(snapshot_collection.location), snapshot.data)


def check_flow(path: Path, snapshot: SnapshotAssertion) -> str:
    """Play a flow against its transcript. Return what is wrong, if anything."""
    try:
        played = run_flow(path)
    except GravelightError as error:
        return str(error)
    if played.faults:
        return transcripts.with_faults(played)
    if played.transcript == snapshot.use_extension(Transcript):
        return ""
    return transcripts.difference(played, "run pytest --snapshot-update")
