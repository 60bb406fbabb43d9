"""The errors that have a status of their own. Any other `UndercroftError` is a 400."""

from undercroft.api.editing import ConflictError
from undercroft.errors import UndercroftError


class ForbiddenError(UndercroftError):
    """The request is not this browser's to make."""


FAREWELLS = {
    "removed": ("You have been removed", "The host has taken you from this table."),
    "left": ("You have left the table", "To come back, open the invitation again."),
    "closed": ("The table is closed", "The host has closed it, and the game is kept."),
}


class DepartedError(ForbiddenError):
    """This browser had a seat, and has it no longer."""

    def __init__(self, why: str) -> None:
        self.heading, message = FAREWELLS[why]
        super().__init__(message)


class UnsureError(UndercroftError):
    """What was typed cannot be taken back. The message is the question to put before doing it."""


class StaleError(UndercroftError):
    """It answers a question that has passed, or changes something that has since changed."""


class TooFastError(UndercroftError):
    """More requests from one seat than any person could make."""


STATUSES: dict[type[Exception], int] = {
    ForbiddenError: 403,
    DepartedError: 403,
    StaleError: 409,
    ConflictError: 409,
    UnsureError: 428,
    TooFastError: 429,
}
