"""A character's pronouns, and verbs that agree with them, in English."""

import re
from typing import NamedTuple

_LONGEST_FORM = 20  # letters
_FORM = re.compile(rf"(?:[^\W\d_]|['’-]){{1,{_LONGEST_FORM}}}")
_IRREGULAR = {
    "are": "is",
    "were": "was",
    "have": "has",
    "aren't": "isn't",
    "weren't": "wasn't",
    "haven't": "hasn't",
    "don't": "doesn't",
    "'re": "'s",
    "'ve": "'s",
}


class Pronouns(NamedTuple):
    """Each field is named after the form that "they" has there."""

    they: str
    them: str
    their: str
    theirs: str
    themself: str

    @classmethod
    def parse(cls, text: str) -> "Pronouns":
        """Read "she", "she/her" or all five forms. Raises ValueError."""
        forms = tuple(each.strip() for each in text.lower().split("/"))
        if (usual := _USUAL.get(forms[0])) and set(forms) <= set(usual):
            return usual
        if len(forms) == len(cls._fields) and all(map(_FORM.fullmatch, forms)):
            return cls(*forms)
        raise ValueError(
            'pronouns are "she", "he", "they" or "it"; or else all five forms, '
            'as in "xe/xem/xyr/xyrs/xemself"'
        )

    def __str__(self) -> str:
        """Return the shortest text that `parse` reads as these."""
        return self.they if self == _USUAL.get(self.they) else "/".join(self)

    @property
    def label(self) -> str:
        """As a sheet shows them: "she/her"."""
        return f"{self.they}/{self.their if self.them == self.they else self.them}"

    def verb(self, words: str) -> str:
        """Make a verb, given as it follows "they", agree with these pronouns."""
        if self.they == "they":
            return words
        first, space, rest = words.partition(" ")
        singular = _singular(first.lower().replace("’", "'"))
        singular = singular.replace("'", "’") if "’" in first else singular
        return (singular.capitalize() if first[:1].isupper() else singular) + space + rest


THEY = Pronouns("they", "them", "their", "theirs", "themself")
_USUAL = {
    "they": THEY,
    "she": Pronouns("she", "her", "her", "hers", "herself"),
    "he": Pronouns("he", "him", "his", "his", "himself"),
    "it": Pronouns("it", "it", "its", "its", "itself"),
}


def _singular(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if re.search("([sxz]|ch|sh|[^o]o)$", verb) else f"{verb}s"


def plural_of(verb: str) -> str | None:
    """Return the form that follows "they", if the verb is plainly one that follows "she"."""
    plurals = {singular: plural for plural, singular in _IRREGULAR.items()} | {"does": "do"}
    if verb in plurals or not re.search("[^su]s$", verb):
        return plurals.get(verb)
    if re.search("..ies$", verb):  # "tries", but not "dies"
        return f"{verb[:-3]}y"
    return verb[:-2] if re.search("(ss|x|zz|ch|sh|go)es$", verb) else verb[:-1]
