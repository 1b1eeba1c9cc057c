"""Where a line may be broken, and where joining two lines needs a space."""

import re

NO_BREAK_SPACES = "\u00a0\u2007\u202f"
BREAKING_SPACE = f"[^\\S{NO_BREAK_SPACES}]"  # a pattern for one

# Chinese and Japanese, with their punctuation. Korean is written with spaces, so it is not here.
_UNSPACED = (
    "\u2e80-\u2fdf\u3000-\u312f\u31a0-\u31ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\ufe30-\ufe4f\uff01-\uff9f\U00020000-\U0003ffff"
)
_SHARED_SIGNS = "“”‘’…—"  # which those languages use too


def may_be_unspaced(text: str) -> bool:
    """Say whether it may hold Chinese or Japanese. This is far quicker than the pattern below."""
    return not text.isascii() and max(text) >= _UNSPACED[0]


def between_unspaced(gap: str) -> str:
    """Return a pattern for `gap` where it has Chinese or Japanese on both sides."""
    own, either = f"[{_UNSPACED}]", f"[{_UNSPACED}{_SHARED_SIGNS}]"
    return f"(?<={own}){gap}(?={either})|(?<={either}){gap}(?={own})"


def single_spaced(text: str) -> str:
    """Make each run of spaces and line ends one space. No-break spaces stay as they are."""
    return re.sub(f"{BREAKING_SPACE}+", " ", text)
