"""Counts the lines of dice and bookkeeping in each adventure's flows, in both views.

With the path of a flow, it prints that flow in the story view.
"""

import sys
from pathlib import Path
from textwrap import wrap

from gravelight import load_adventure
from gravelight.core.narration import describe, is_bookkeeping
from gravelight.core.retelling.story import LINE_WIDTH, Retelling
from gravelight.play.flows.runner import run_flow
from gravelight.play.retold_page import retold_story
from gravelight.storage.library import bundled


def flows_of(id):
    return sorted((load_adventure(id).path.parent / "flows").glob("*.flow.toml"))


def both_views(flow):
    played = run_flow(flow)
    return played.events, retold_story(played.playthrough.game.adventure, played.events)


def lines_in(texts):
    return sum(len(wrap(each, LINE_WIDTH)) for each in texts)


def lines_of_rules(id):
    """Count an adventure's lines in the full view, and in the story view.

    What a creature shows is a note in one view and prose in the other, and is counted in neither.
    """
    full = story = 0
    for events, retold in map(both_views, flows_of(id)):
        rules = filter(is_bookkeeping, events)
        full += lines_in(describe(e) for e in rules if not (e.beat and e.beat.kind == "sight"))
        story += lines_in(each.text for each in retold if isinstance(each, Retelling))
    return full, story


def main():
    for flow in sys.argv[1:]:
        for each in both_views(Path(flow))[1]:
            print(f"  {each.text}" if isinstance(each, Retelling) else describe(each))
    for id in () if sys.argv[1:] else bundled():
        full, story = lines_of_rules(id)
        print(f"{id}: {full:,} lines in full, {story:,} as a story ({story / full:.1%})")


if __name__ == "__main__":
    main()
