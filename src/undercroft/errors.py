"""The errors that bad input raises. Each message names the place, the cause and the cure."""


class UndercroftError(Exception):
    """Something that the user can put right. Front ends show the message and no traceback."""


class FileError(UndercroftError):
    """A file or folder cannot be read or written, or does not hold what it should."""


class OptionError(UndercroftError):
    """An argument, or a combination of them, that cannot work."""


class LimitError(UndercroftError):
    """Input past one of the fixed limits."""


class RuleError(UndercroftError):
    """A character or an action that the game's rules forbid."""


class NotOfferedError(UndercroftError):
    """A choice that is not among the present options."""
