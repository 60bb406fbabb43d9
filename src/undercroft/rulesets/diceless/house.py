"""The book's own options, and the rulings that a table might want the other way."""

from undercroft.crawl.toolkit import HouseRule

HOUSE_RULES = (
    HouseRule("dice", "Roll a die for each round and each test.", at_start=True),
    HouseRule("apprentices", "Allow sorcerers' apprentices.", (True, False)),
    HouseRule("lightning-cap", "Lightning lowers a foe by two ranks at most.", at_start=True),
    HouseRule("tenth-wound-kills", "The tenth wound kills, and not the eleventh."),
    HouseRule("volleys-stack", "Every archer gets a volley."),
    HouseRule("volleys-in-the-dark", "A volley needs 50 feet, but no light beyond a torch."),
    HouseRule("quiet-rest", "No intruders come while the party rests."),
    HouseRule("replace-martyrs", "A heroic death is replaced as soon as any other."),
)
