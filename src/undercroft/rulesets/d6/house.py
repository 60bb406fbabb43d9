"""The book's own options, and the rulings that a table might want the other way."""

from undercroft.crawl.toolkit import HouseRule

HOUSE_RULES = (
    HouseRule("wound-levels", "Lost Body Points cost dice.", (True, False), at_start=True),
    HouseRule("point-limit", "Character Points on one roll.", (2, 5, "any"), at_start=True),
    HouseRule(
        "initiative", "Initiative is rolled once a fight, or once a round.", ("fight", "round")
    ),
    HouseRule("ask-always", "Offer points on every test, attack and wound.", at_start=True),
    HouseRule("unwieldy", "Characters' melee weapons over 60 cm are 5 harder to hit with."),
    HouseRule("damage-bonus", "A hit does 1 more damage for every 5 of its margin, rounded up."),
)
