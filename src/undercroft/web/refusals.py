"""The errors that have a status of their own. Any other `UndercroftError` is a 400."""

from undercroft.errors import UndercroftError


class ForbiddenError(UndercroftError):
    """The request is not this browser's to make."""


class StaleError(UndercroftError):
    """It answers a question that has passed, or changes something that has since changed."""


class TooFastError(UndercroftError):
    """More requests from one seat than any person could make."""


STATUSES: dict[type[Exception], int] = {ForbiddenError: 403, StaleError: 409, TooFastError: 429}
