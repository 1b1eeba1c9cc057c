"""What a key means when Caps Lock is on, or the keyboard gives full-width letters and digits."""

from collections.abc import Collection
from unicodedata import decimal, normalize

from textual.events import Key
from textual.keys import _character_to_key


def as_meant(key: Key, bound: Collection[str]) -> Key:
    """Return the plain ASCII key for this one, unless it has a use of its own."""
    character = key.character
    if not character or not key.is_printable or key.key in bound:
        return key
    plain = str(decimal(character)) if character.isdecimal() else normalize("NFKC", character)
    plain = plain if plain in bound else plain.lower()
    if plain == character or len(plain) != 1 or not plain.isascii():
        return key
    return Key(_character_to_key(plain), plain)


def is_from_another_layout(key: Key) -> bool:
    """Return whether it is beyond ASCII, or is what a French keyboard's digit keys give."""
    character = key.character or ""
    return key.is_printable and (not character.isascii() or character in "&\"'(-_")
