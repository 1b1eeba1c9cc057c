"""Makes the app's wrapping respect no-break spaces."""

import re

from rich import _wrap

from gravelight.core.spacing import BREAKING_SPACE, NO_BREAK_SPACES


def keep_no_break_spaces() -> None:
    """Replace the pattern by which Rich finds words, which takes them for ordinary spaces.

    It is private, but Rich has no setting for this, and every pane and Textual widget wraps by it.
    """
    _wrap.re_word = re.compile(rf"{BREAKING_SPACE}*[\S{NO_BREAK_SPACES}]+{BREAKING_SPACE}*")
