"""Tab in real shells, with nothing in their start-up files but what `completion` prints."""

import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pty = pytest.importorskip("pty")

# What is typed, and the words that the shell then has. A second Tab would only list.
COMPLETIONS = {
    "play my\t": "<play><my story>",
    "play my\\ s\t": "<play><my story>",
    "check Ann\t": "<check><Ann's tale.zip>",
    "play wa\t": "<play><war>",  # the bundled warwick-house, and the local war.toml
    "play warw\t": "<play><warwick-house>",
    "play ~/war\t": "<play><HOME/war.toml>",
    "playt\t": "<playtest>",
}
START_UP_FILES = {"bash": ".bashrc", "zsh": ".zshrc"}


def read_line(terminal):
    """Return the next line that the stand-in for a command prints."""
    seen = b""
    while b">;" not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 4096)
    assert b"not found" not in seen
    return seen.decode().rpartition(">;")[0].rpartition("words:")[2] + ">"


@pytest.mark.parametrize("shell", START_UP_FILES)
def test_tab_quotes_names_and_offers_local_files_too(gravelight, tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "my story").mkdir()
    for name in ("my story/adventure.toml", "Ann's tale.zip", "war.toml"):
        (tmp_path / name).touch()
    (tmp_path / START_UP_FILES[shell]).write_text(gravelight("completion", shell).output)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "HOME": str(tmp_path), "ZDOTDIR": str(tmp_path)}
    env |= {"TERM": "dumb", "EDITOR": "", "VISUAL": ""}
    terminal, far_end = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
    with subprocess.Popen(
        [shell, "-i"], cwd=tmp_path, env=env, start_new_session=True, **streams
    ) as process:
        try:
            stand_in = "gravelight() { printf words:; printf '<%s>' \"${@%/}\"; echo ';'; }"
            os.write(terminal, f"{stand_in}; gravelight\n".encode())
            read_line(terminal)
            for typed, words in COMPLETIONS.items():
                os.write(terminal, f"gravelight {typed}\n".encode())
                assert read_line(terminal) == words.replace("HOME", str(tmp_path)), typed
        finally:
            process.kill()
            os.close(terminal)
            os.close(far_end)


def test_python_can_run_the_package():
    command = [sys.executable, "-m", "gravelight", "play", "--help"]
    assert "Usage: python -m gravelight play" in subprocess.check_output(command, text=True)
