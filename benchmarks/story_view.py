"""Counts the lines of dice and bookkeeping in each adventure's flows, in both views.

With the path of a flow, it prints that flow in the story view.
"""

import sys
from pathlib import Path
from textwrap import wrap

from gravelight import load_adventure
from gravelight.core.narration import describe, is_bookkeeping
from gravelight.core.retelling.story import Retelling
from gravelight.play.flows.runner import run_flow
from gravelight.play.retold_page import retold_story
from gravelight.storage.library import bundled

WIDTH = 73  # of an indented line on the page, at 80 columns


def flows_of(id):
    return sorted((load_adventure(id).path.parent / "flows").glob("*.flow.toml"))


def both_views(flow):
    played = run_flow(flow)
    return played.events, retold_story(played.playthrough.game.adventure, played.events)


def lines_of_rules(flows):
    """Return the lines in the full view, those of them that become prose, and the story view's."""
    full = prose = story = 0
    for events, retold in map(both_views, flows):
        for each in filter(is_bookkeeping, events):
            lines = len(wrap(describe(each), WIDTH))
            full += lines
            prose += lines if each.beat and each.beat.kind == "sight" else 0
        story += sum(len(wrap(each.text, WIDTH)) for each in retold if isinstance(each, Retelling))
    return full, prose, story


def main():
    for flow in sys.argv[1:]:
        for each in both_views(Path(flow))[1]:
            print(f"  {each.text}" if isinstance(each, Retelling) else describe(each))
    for id in () if sys.argv[1:] else bundled():
        full, prose, story = lines_of_rules(flows_of(id))
        shares = f"{story / full:.0%}; {story / (full - prose):.0%} if prose counts in neither"
        print(f"{id}: {full:,} lines in full, {story:,} as a story ({shares})")


if __name__ == "__main__":
    main()
