"""A project of someone else's, set up from the examples in the manual."""

import re
import subprocess
import sys

import pytest


@pytest.fixture
def project(pytester, pytestconfig):
    docs = pytestconfig.rootpath / "docs/authors"

    def example(page, language):
        return re.findall(f"```{language}\n(.*?)```", (docs / page).read_text("utf-8"), re.DOTALL)

    (pytester.path / "flows").mkdir()
    files = {
        "adventure.toml": example("file-format.md", "toml")[0],
        "flows/forced.flow.toml": example("flows.md", "toml")[0],
        "test_lodger.py": example("python-api.md", "python")[0],
        "script.py": example("python-api.md", "python")[1],
    }
    for name, text in files.items():
        (pytester.path / name).write_text(text, "utf-8")
    return pytester


def test_flows_and_fixtures_from_first_run_to_a_changed_word(project, gravelight):
    missing = project.runpytest_subprocess("flows")
    missing.assert_outcomes(failed=1)
    missing.stdout.fnmatch_lines(["*There is no transcript forced.flow.txt*"])

    project.runpytest_subprocess("--snapshot-update").assert_outcomes(passed=4)
    assert sorted(path.name for path in (project.path / "flows").iterdir()) == [
        "forced.flow.toml",
        "forced.flow.txt",
    ]
    assert "▸" in (project.path / "__snapshots__/test_lodger.ambr").read_text("utf-8")
    assert gravelight("test", project.path).exit_code == 0

    story = project.path / "adventure.toml"
    story.write_text(story.read_text().replace("unmarked", "untouched"))
    changed = project.runpytest_subprocess()
    changed.assert_outcomes(passed=3, failed=1)
    assert "at answer 2, 'Force the door'" in changed.stdout.str()
    assert "The dust is [-unmarked,-]{+untouched,+} except" in changed.stdout.str()


def test_the_public_api_example_plays_to_an_ending(project):
    assert project.runpython(project.path / "script.py").outlines[-1] == "victory"


def test_without_syrupy_a_flow_says_what_it_needs(project):
    result = project.runpytest_subprocess("flows", "-p", "no:syrupy")
    result.assert_outcomes(failed=1)
    assert "needs syrupy" in result.stdout.str()


def test_the_plugin_imports_nothing_that_pytest_has_not():
    code = (
        "import sys, pytest; before = set(sys.modules); import gravelight.testing.plugin; "
        "print(*sorted(set(sys.modules) - before))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert loaded.split() == ["gravelight", "gravelight.testing", "gravelight.testing.plugin"]
