"""Collects `*.flow.toml`, and offers fixtures.

pytest loads this in every project where Gravelight is installed, so it imports the rest only
when a flow runs or a fixture is asked for.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from gravelight.engine.start_table import Start
    from gravelight.testing.playing import Playing


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name.endswith(".flow.toml"):
        return FlowFile.from_parent(parent, path=file_path)
    return None


class FlowFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield FlowTest.from_parent(self, name="flow", callobj=flow)


class FlowTest(pytest.Function):
    """A function, because syrupy and fixtures work only with those."""

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


def flow(request: pytest.FixtureRequest) -> None:
    if not hasattr(request.config.option, "update_snapshots"):
        pytest.fail("Testing flows needs syrupy: pip install 'syrupy>=7'", pytrace=False)
    from gravelight.testing.snapshots import check_flow

    if problem := check_flow(request.node.path, request.getfixturevalue("snapshot")):
        pytest.fail(problem, pytrace=False)


@pytest.fixture
def play_adventure(request: pytest.FixtureRequest) -> Callable[..., "Playing"]:
    """play_adventure(path or id, party=None, seed=0, dice=(), start=None): a new game."""
    from gravelight.testing.playing import Playing

    def play(
        adventure: str | Path,
        party: Sequence[str] | None = None,
        *,
        seed: int = 0,
        dice: Sequence[int] = (),
        start: "Start | None" = None,
    ) -> Playing:
        return Playing.adventure(adventure, request.path.parent, party, seed, dice, start)

    return play


@pytest.fixture
def play_flow(request: pytest.FixtureRequest) -> Callable[..., "Playing"]:
    """play_flow(path, answers=None): a game after a flow, or after that many of its answers."""
    from gravelight.testing.playing import Playing

    def play(flow: str | Path, *, answers: int | None = None) -> Playing:
        return Playing.flow(request.path.parent / flow, answers)

    return play
