"""Makes a new adventure's folder from its rule system's starter."""

import json
import os
import re
from pathlib import Path

from gravelight.authoring.schema.builder import schema_text
from gravelight.core.errors import GravelightError
from gravelight.core.grammar import capitalised
from gravelight.core.safe_text import printable, slug
from gravelight.engine.registry import find_system
from gravelight.play.flows import transcripts
from gravelight.play.flows.runner import SUFFIX, run_flow
from gravelight.storage.disk import write_atomically
from gravelight.storage.library import bundled
from gravelight.story.sources.paths import MAIN_FILE

SCHEMA_FILE = "adventure.schema.json"
_RECOMMENDATIONS = {"recommendations": ["tamasfe.even-better-toml"]}
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to"}


def create(folder: Path, system: str) -> list[Path]:
    """Write the files, and list them. If any would replace one of the author's, write none."""
    if "\\" in folder.as_posix():  # every other command would read it as a separator
        raise GravelightError("a folder's name cannot have a \\ in it; use / between folders")
    starter, name = find_system(system).starter(), printable(folder.resolve().name)
    adventure = _with_keys(starter.adventure, id=_id(name), title=_title(name))
    flow = folder / "flows" / f"victory{SUFFIX}"
    files = {
        folder / MAIN_FILE: f"#:schema ./{SCHEMA_FILE}\n\n{adventure}",
        folder / SCHEMA_FILE: schema_text(system),
        flow: starter.flow,
    }
    transcript = transcripts.path_for(flow)
    for path in (*files, transcript):
        if _is_taken(path):
            raise GravelightError(printable(f"{path} is there already; choose another folder"))
    if _is_taken(flow.parent) and not flow.parent.resolve().is_dir():
        raise GravelightError(printable(f"{flow.parent} is there already, and is not a folder"))
    # A folder that is already a project keeps its own editor settings.
    if not _is_taken(editor := folder / ".vscode" / "extensions.json"):
        files = {editor: json.dumps(_RECOMMENDATIONS, indent=2) + "\n", **files}
    for path, text in files.items():
        write_atomically(path, text.encode())
    transcripts.keep(flow, run_flow(flow).transcript)
    return [*files, transcript]


def _is_taken(path: Path) -> bool:
    # Resolved, as "missing/../mine" names nothing now but will once its folders are made.
    return os.path.lexists(path.parent.resolve() / path.name)


def _id(name: str) -> str:
    id = slug(name).strip("-") or "untitled"
    return f"my-{id}" if id in bundled() else id  # saves find their adventure by its id


def _title(name: str) -> str:
    words = re.sub(r"[-_]", " ", name).split()
    title = " ".join(word if word in _SMALL_WORDS else capitalised(word) for word in words)
    return capitalised(title) or "Untitled"


def _with_keys(text: str, **values: str) -> str:
    """Set the first line for each key, which is the header's, and keep the comments."""
    lines = text.split("\n")
    for key, value in values.items():
        index = next(n for n, line in enumerate(lines) if line.startswith(f"{key} = "))
        lines[index] = f"{key} = {json.dumps(value, ensure_ascii=False)}"
    return "\n".join(lines)
