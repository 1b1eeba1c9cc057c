"""Timing whole processes, ours and inkjs's. Needs node and npm, on Linux."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

INKJS = "inkjs@2.4.0"
GRAVELIGHT = Path(sys.executable).with_name("gravelight")
# Python may keep its bytecode, as it does for any user. Otherwise each start compiles the source.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(*command: object, **environment: str) -> Measure:
    began = time.perf_counter()
    words, variables = list(map(str, command)), ENVIRONMENT | environment
    with subprocess.Popen(words, env=variables, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(words)}")
    return Measure(time.perf_counter() - began, usage.ru_maxrss / 1024, output)


def install_ink_compiler(folder: Path) -> Path:
    measure("npm", "install", "--silent", "--prefix", folder, INKJS)
    return folder / "node_modules/inkjs/bin/inkjs-compiler.js"
