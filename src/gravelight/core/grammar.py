"""Lists, counts and short names, in English."""

from collections.abc import Sequence

_TITLES = ("dr", "prof", "mr", "mrs", "ms", "miss", "rev", "sir", "lady", "lord", "the")


def listed(words: Sequence[str], joiner: str = "and") -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def short_name_of(name: str) -> str:
    first_word = next(iter(name.split()), name)
    return name if first_word.lower().rstrip(".") in _TITLES else first_word
