"""The book's own options, and the rulings that a table might want the other way."""

from undercroft.crawl.toolkit import HouseRule

HOUSE_RULES = (
    HouseRule(
        "death-at-zero",
        "A character dies at 0 hit points, with no saving throw after the fight.",
        at_start=True,
    ),
    HouseRule("luck", "How often a spent Luck check returns.", ("battle", "day", "month")),
    HouseRule(
        "small-gear", "Rope, poles, mirrors and the like must be bought before they are had."
    ),
    HouseRule("training", "A level is gained only at the Guild in town, for a fee."),
    HouseRule("ageing", "A year passes with each adventure. The old weaken, and then retire."),
    HouseRule("past-ten", "Humans may rise to level 20."),
    HouseRule(
        "defeat",
        "Who robs a beaten party and leaves it alive.",
        ("bandits", "nobody", "everybody"),
    ),
    HouseRule("shield-with-half-plate", "A shield adds 1 to half plate too."),
    HouseRule("last-act", "A caster may spend their last hit points on a spell, and fall."),
    HouseRule("ranks", "Who can be reached in a fight.", ("two", "none")),
    HouseRule("hit-points", "What a new level adds.", ("1d6", "1", "full")),
    HouseRule("literal-checks", "A check's level modifier is added to the dice, not to the score."),
    HouseRule(
        "luck-finds-coin", "The luckiest finder's Luck adds a percentage to coin.", (True, False)
    ),
    HouseRule(
        "arthurian", "The adventure is set in the book's half-remembered England.", (True, False)
    ),
)
