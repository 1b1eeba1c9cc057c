"""What the server runs for each tab: the app, whose terminal is at the far end of a socket."""

import os
import sys
from pathlib import Path

from gravelight.play.saves import Saves
from gravelight.tui.app import GravelightApp


def run(saves: Saves, messages: Path) -> None:
    """Run the app. What a closed tab cannot be told waits in `messages` for the next."""
    waiting = []
    for path in sorted(messages.glob("*.txt")):
        waiting.append(path.read_text("utf-8"))
        path.unlink(missing_ok=True)
    last_words = ""
    try:
        GravelightApp(saves, news="\n\n".join(waiting)).run()
    except SystemExit as stop:  # after an internal error
        last_words = str(stop)
    finally:
        unsaved = saves.close()
        if news := "\n".join(filter(None, (last_words, unsaved and f"Not autosaved: {unsaved}"))):
            (messages / f"{os.getpid()}.txt").write_text(news, "utf-8")


if __name__ == "__main__":
    run(Saves(Path(sys.argv[1])), Path(sys.argv[2]))
