"""Each file in faulty/ is named after the one code that it shows."""

import re
from pathlib import Path
from typing import get_args

import pytest

from gravelight.authoring.check.hints import ERRORS, HINTS, WARNINGS
from gravelight.authoring.explore.results import Code as DeepCode
from gravelight.story.codes import Code

FOLDER = Path(__file__).with_name("faulty")
FILES = sorted(path.name for path in FOLDER.glob("*.toml"))
OF_SAVES = {"save-rewound", "save-refused"}  # test_saves.py makes the files for these


@pytest.mark.parametrize("name", FILES)
def test_a_faulty_file_is_explained(gravelight, monkeypatch, snapshot, name):
    monkeypatch.chdir(FOLDER)
    code = name.partition(".")[0]
    result = gravelight("check", name, *["--deep"] * (code in get_args(DeepCode)))
    assert set(re.findall(r"^\S+:\d+:\d+: \w+ (\S+): ", result.output, re.MULTILINE)) == {code}
    assert result.exit_code == (code in ERRORS)
    assert re.sub(r"\d+ states", "N states", result.output) == snapshot


def test_every_code_has_a_file_and_a_hint():
    assert {name.partition(".")[0] for name in FILES} | OF_SAVES == set(HINTS)
    assert set(get_args(Code)) <= set(ERRORS)
    assert set(get_args(DeepCode)) <= set(HINTS)


def test_the_docs_list_every_code_under_its_severity():
    page = (Path(__file__).parents[3] / "docs/authors/faults.md").read_text("utf-8")
    for title, codes in (("Errors", ERRORS), ("Warnings", WARNINGS)):
        section = page.partition(f"\n## {title}\n")[2].partition("\n## ")[0]
        assert re.findall(r"^\| `([a-z-]+)` \|", section, re.MULTILINE) == list(codes)
