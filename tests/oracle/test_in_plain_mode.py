"""A game that used the player's tables outlives their files."""

import pytest

OPENING = ("thread Find Ada", "clock 4 Dawn", "scene One", "table omens", "who", "/save moor")


@pytest.fixture
def omens(gravelight, saves_folder):
    """Play and save a game that rolls on a table, and return the table's file."""
    path = saves_folder / "free-play" / "tables" / "omens.md"
    path.parent.mkdir(parents=True)
    path.write_text("- Crows")
    told = gravelight("freeplay", "--plain", "--seed", 1, typed="\n".join(OPENING) + "\n").output
    assert "Omens: Crows." in told
    return path


def resume(gravelight, *lines):
    return gravelight("play", "--load", "moor", "--plain", typed="\n".join(lines) + "\n").output


def test_it_loads_undoes_and_exports_once_the_file_is_gone(gravelight, omens, saves_folder):
    omens.unlink()
    told = resume(gravelight, "/undo", "table omens +1", "/export")
    assert "Took back" in told
    assert "Omens +1: Crows." in told
    exported = next(saves_folder.glob("*.md")).read_text("utf-8")
    assert all(each in exported for each in ("> Find Ada", "> Dawn: 0 of 4", "> 2 of 5, uneasy"))


def test_a_change_counts_from_the_next_line_and_leaves_the_flow_alone(gravelight, omens, tmp_path):
    omens.write_text("- Owls at noon")
    assert gravelight("flow", "moor", "-o", flow := tmp_path / "moor.flow.toml").exit_code == 0
    assert "Omens: Crows." in gravelight("run", flow).output
    assert "Omens: Owls at noon." in resume(gravelight, "table omens")
