import subprocess
import sys

OPEN_THE_APP = """
import sys
from pathlib import Path
from gravelight.play.saves import Saves
from gravelight.tui.app import GravelightApp
GravelightApp(Saves(Path(sys.argv[1])))
print(*sys.modules)
"""


def test_the_title_page_does_not_wait_for_the_engine(tmp_path):
    command = [sys.executable, "-c", OPEN_THE_APP, str(tmp_path)]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "gravelight.tui.screens.library" in imported
    assert not {"pydantic", "gravelight.engine"} & set(imported)
