"""What came of reading a player's words."""

from msgspec import Struct

from undercroft.crawl.playthrough import Choice


class Meant(Struct, frozen=True):
    """One thing that the player may have meant."""

    choice: str
    """An option's id, with any input after a space."""
    label: str
    costly: bool = False
    final: bool = False
    answer: str = ""
    """If `choice` opens a menu, what is picked from it."""
    times: int = 1

    @classmethod
    def of(cls, choice: Choice, text: str = "") -> "Meant":
        paid = choice.price is not None and choice.price.unit != "minutes"
        costly = choice.final or bool(choice.costs) or paid
        aside = f" ({choice.note})" if 0 < len(choice.note) < 60 else ""
        return cls(f"{choice.id} {text}".strip(), choice.label + aside, costly, choice.final)


class Understanding(Struct):
    options: list[Meant] = []
    """The likeliest first."""
    sure: bool = False
    """The table would act on the first without asking."""
    reply: str | None = None
    answered: bool = False
    """The reply is all that was wanted: it is no refusal."""
    idea: bool = False
    """It is on no menu, so a human referee would rule on it."""
    words: str = ""
    """The part that this is about."""
    rest: str = ""
    """What was said to come after it."""

    def plain(self) -> dict[str, object]:
        options = list(dict.fromkeys(meant.choice for meant in self.options))
        return {"options": options, "sure": self.sure, "reply": self.reply}
