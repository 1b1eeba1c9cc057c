"""Every code that `check` reports, with its hint. docs/authors/faults.md lists the same."""

from typing import Literal

Severity = Literal["error", "warning"]

ERRORS = {
    "unreadable-file": "An adventure is a plain text file, saved as UTF-8.",
    "too-large": "The limits are listed in docs/authors/limits.md.",
    "bad-format": "Begin the main file with 'format = 1', above the first header.",
    "syntax": 'Each line is a [header], or key = "value", or a # comment.',
    "unclosed-string": "Text ends with the same quotes that it began with.",
    "backslash": "Between 'single quotes' a backslash is only a backslash.",
    "duplicate-key": "Every key belongs to the nearest header above it, and is given there once.",
    "duplicate-table": "Give one of them another id, or merge the two.",
    "wrong-brackets": "A node is [nodes.ID], and each of its choices is [[nodes.ID.choices]].",
    "bad-include": "Paths in 'include' start from the main file's folder, and stay inside it.",
    "duplicate-id": "Give one of them another id.",
    "unknown-key": "Check the spelling. A note to yourself goes after a #.",
    "misplaced-key": "Every key belongs to the nearest header above it, whatever its indentation.",
    "missing-key": "Add it, under the header of the table that it belongs to.",
    "conflicting-keys": "Remove or change one of them.",
    "unknown-step": "A step is named by one of its keys, such as say, set, give, if or goto.",
    "two-steps": "Steps run in order, and the keys of one table have none.",
    "broken-link": "Correct the id, or write the [nodes.ID] or [routines.ID] that it names.",
    "unknown-name": "Correct the name, or define it. Your own ids must match exactly.",
    "unknown-variable": "A variable is declared under [vars], with its first value.",
    "unknown-outcome": "The keys under 'on' are the ways that this step can turn out.",
    "bad-variable": "Declare it like beam_cut = false, or knocks = 0.",
    "bad-expression": "Expressions and braces in text are explained in docs/authors/language/.",
    "type-mismatch": "A value is a whole number, true or false, text or a list, and stays so.",
    "wrong-type": "What each key holds is listed in docs/authors/file-format.md.",
    "bad-value": "The key is right, but it cannot have this value.",
    "no-way-out": "Every node must end the story, or be able to lead to another.",
    "jump-loop": "Give one of these nodes choices, or a 'goto' with a 'when' that leads out.",
    "recursive-routine": "Remove one of the calls, or give it a 'when' that will turn false.",
    "back-without-visit": "'back = true' ends a scene that a 'visit', 'draw' or 'offer' began.",
    "bad-answer": "An answer is the id of one of the question's candidates.",
    "answer-ruled-out": "Take it off the list, or give the inference a 'when' for other truths.",
    "unreachable-ending": "Some condition on the way there can never be met in time.",
    "dead-end": "Add a choice that is always open, with no 'when' or 'once'.",
    "no-way-to-an-ending": "Give the player a way back from here, or an ending.",
    "save-refused": "Keep the node's old id, or tell players to finish their games first.",
}

WARNINGS = {
    "unreachable-node": "Link to it from a node that can be reached, or remove it.",
    "unused-variable": "Read it in a 'when', an 'if' or some {text}, or remove it.",
    "unused-item": "Hand it out with a 'give' step, or remove it.",
    "unused-handout": "Show it with a 'reveal' step, or remove it.",
    "unused-words": "Name the table by an exact id, or [words.any] for words that serve for all.",
    "item-never-given": "Hand it out somewhere with a 'give' step.",
    "misspelt-fact": "Correct it. If another adventure remembers it, give them less alike names.",
    "lead-never-opens": "A lead is open while 'when' holds and 'done' does not. Is a step missing?",
    "lead-never-done": "Add the step that makes 'done' true, or remove 'done'.",
    "clue-never-found": "Hand it out somewhere, or take it out of the inference.",
    "question-not-settled": "Each candidate but the answer needs an inference that rules it out.",
    "one-clue-settles": "Have it rule out fewer, or need a second clue to make sense of it.",
    "one-clue-needed": "Rule the same candidates out in a second way, from other clues.",
    "question-not-checked": "Draw the truth with 'set', and have 'answer' and 'when' read that.",
    "duplicate-label": "Reword one, or give each a 'when' so that only one shows at a time.",
    "failure-falls-through": (
        "End 'on.failure' with { stay = true } or, if this is meant, with a 'goto' of its own."
    ),
    "ending-for-anyone": "If one is enough to end the story, list both outcomes.",
    "visit-never-returns": "End the scene with 'back = true', or go to it with 'goto'.",
    "misfiled-choice": "The id in a choice's header decides its node. Correct the id, or move it.",
    "literal-braces": "Braces work in a 'text' or a 'say', and in the title of a node.",
    "other-language": "Text is only shown. Choices and steps are keys of the node, outside it.",
    "name-as-words": "Within text, a value goes in braces.",
    "needless-quotes": "Text needs only the one pair of quotes, outside an expression.",
    "literal-answer": "Each key under 'on' is words for the player to type, apart from 'other'.",
    "bare-minute": "{clock.time} gives the time of day, as in 5:05 pm.",
    "set-or-add": "'set' gives a new value, and 'add' changes the one that is there.",
    "unchecked-payment": "Ask about the money in a 'when' before 'add' takes any.",
    "never-true": "Compare it with a value that it can have.",
    "companion-never-joins": "A companion is a character whom some 'join' step names.",
    "name-with-article": 'The rules put "the" before a name that looks like a trade.',
    "one-failure-locks-victory": "Allow another try, or another way, perhaps at a cost.",
    "save-rewound": "The player loses what happened since then. Keep the node's id to spare them.",
}

HINTS = ERRORS | WARNINGS


def hint_for(code: str, message: str) -> str:
    """Return the code's hint, unless the message has a remedy of its own after a semicolon."""
    return "" if "; " in message else HINTS[code]


def severity_of(code: str) -> Severity:
    return "warning" if code in WARNINGS else "error"
