import json

import pytest


@pytest.fixture
def check(gravelight, write_story):
    """The code and line of each fault in a story, whose body begins on line 6."""

    def run(body, *options):
        report = json.loads(gravelight("check", write_story(body), "--json", *options).output)
        return [(fault["code"], fault["line"]) for fault in report["faults"]]

    return run
