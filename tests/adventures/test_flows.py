"""The pytest plugin runs the bundled flows themselves; this holds that there are enough."""

import tomllib

import pytest

from gravelight import load_adventure
from gravelight.storage.library import bundled


@pytest.mark.parametrize("id", bundled())
def test_every_ending_has_a_flow(id):
    adventure = load_adventure(id)
    flows = (adventure.path.parent / "flows").glob("*.flow.toml")
    reached = {tomllib.loads(flow.read_text("utf-8"))["expect"]["node"] for flow in flows}
    assert adventure.header.id == id
    assert reached >= {id for id, node in adventure.nodes.items() if node.ending}
