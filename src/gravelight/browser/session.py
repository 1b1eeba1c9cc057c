"""What the server runs for each tab: the app, whose terminal is at the far end of a socket."""

import sys
from pathlib import Path

from gravelight.storage.saves import Saves
from gravelight.tui.app import GravelightApp

if __name__ == "__main__":
    GravelightApp(Saves(Path(sys.argv[1]))).run()
