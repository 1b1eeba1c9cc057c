"""The result keys for people and animals."""

from gravelight.systems.chill.rules.keys import FAILURE, Key

SITUATION = Key(
    "situation",
    "Situations",
    {
        FAILURE: ("no reaction", "the roll was under 20"),
        "S": ("slight interest", "barely looks up"),
        "L": ("limited interest", "takes note"),
        "M": ("moderate interest", "wants to know more"),
        "H": ("high interest", "comes at once"),
        "C": ("critical interest", "drops everything"),
        "K": ("takes a side", "friendly or hostile; otherwise neutral"),
    },
)
DIRECT_ACTION = Key(
    "direct-action",
    "Direct actions",
    {
        FAILURE: ("failure", "a refusal; a lie makes an enemy, and a threat a fight"),
        "S": ("slight", "has not said no"),
        "L": ("limited", "thinks it over"),
        "M": ("moderate", "does a little of what is wanted"),
        "H": ("high", "helps gladly, if it is safe"),
        "C": ("charmed", "does anything within reason"),
    },
)
FRIENDSHIP = Key(
    "friendship",
    "Friendship",
    {
        **dict.fromkeys((FAILURE, *"SLMH"), ("no closer", "this envoy cannot try again")),
        "C": ("a loyal friend", "for life"),
    },
)
FLIRTATION = Key(
    "flirtation",
    "Flirtation",
    {
        FAILURE: ("no spark", "the usual service"),
        **dict.fromkeys("SLMH", ("a spark", "excellent service")),
        "C": ("smitten", "excellent service, and love"),
    },
)
SPOKESMAN = Key(
    "spokesman",
    "Speaking for the party",
    {
        FAILURE: ("no impression", "nothing changes"),
        **dict.fromkeys("SL", ("pleased", "friendly, but as careful as ever")),
        "M": ("cooperative", "grants routine requests"),
        "H": ("helpful", "grants favours too"),
        "C": ("won over", "will bend the rules: is persuaded as well"),
    },
)
WITNESSES = Key(
    "witnesses",
    "Witnesses for the defence",
    {
        FAILURE: ("no witness", "no help"),
        **dict.fromkeys("SL", ("one witness", "+10 Luck at the trial")),
        "M": ("two witnesses", "+20"),
        "H": ("three witnesses", "+30"),
        "C": ("four witnesses", "+40"),
    },
)
ANIMAL_REACTION = Key(
    "animal-reaction",
    "Animals' reactions",
    {
        FAILURE: ("no reaction", "the roll was under 20"),
        "L": ("skittish", "strays up to 20 feet unless it is held"),
        "M": ("menaced", "bolts; a rider may be thrown"),
        "H": ("hysterical", "goes for the cause; a rider may be thrown"),
        "C": ("crazed", "goes for whoever is nearest"),
    },
)
CALMING = Key(
    "calming",
    "Calming an animal",
    {
        FAILURE: ("failure", "no effect"),
        "S": ("barely heeded", "−10 to its attack"),
        "L": ("heeded", "−20 to its attack"),
        "M": ("eased", "−20, and one level less afraid"),
        "H": ("steadied", "−20, and two levels less afraid"),
        "C": ("calmed", "its fright is over"),
    },
)
KEYS = {
    key.id: key
    for key in (
        SITUATION,
        DIRECT_ACTION,
        FRIENDSHIP,
        FLIRTATION,
        SPOKESMAN,
        WITNESSES,
        ANIMAL_REACTION,
        CALMING,
    )
}
