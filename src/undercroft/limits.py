"""Sizes past which input is refused at once. docs/limits.md lists them for users."""

from undercroft.errors import LimitError

FILE_BYTES = 50_000_000
JSON_VALUES = 5_000_000
"""Parsing costs memory by the value. An adventure of `FILE_BYTES` has about four million."""
FIELDS = 100_000
"""In one object or table."""
NESTING = 64
FLOORS = 100
ROOMS = 10_000
"""In all. Many more would make a file too large to open."""
ROOMS_ON_A_FLOOR = 2_000
PASSAGES_ON_A_FLOOR = 20_000
FLOOR_SIDE = 1_000
BOX_SIDE = 100
"""Of a room that is drawn by hand or a box that is erased, and how far a room is moved at once."""
KEY_LENGTH = 500_000
KEY_LINES = 10_000
KEY_ROOMS = 500
PLAYED_LENGTH = 2_000
"""Of one line of a written key. A longer one is only printed."""
PLAYED_IN_A_ROOM = 100
TABLE_COLUMNS = 20
"""The cells of any more are printed together in the last."""
TYPED_MAP_LENGTH = 2_500_000
TYPED_MAP_LINES = 10_000
DRAWN_SIDE = 500
"""In the squares of a drawing tool."""
DRAWN_POINTS = 100_000
DRAWN_LENGTH = 100_000
DRAWN_CROSSINGS = 200_000
DRAWN_DOORS = 5_000
ARCHIVE_FILES = 1_000
CHAIN = 40
"""Effects that each set off the next, within one move. A longer chain stops there."""
PARTY = 12
SITES = 200
"""In a campaign's region."""
CHRONICLE_LINES = 100_000
"""In a campaign that is imported."""
PACKS = 8
PACK_STORIES = 100
PACK_ENTRIES = 5_000
"""Of any other kind, such as monsters or scenes."""
PACK_FILES = 500
PACK_LENGTH = 5_000_000
"""An adventure keeps the text of its packs, so that it can be remade without them."""
DICE = 10_000
EXPRESSION_LENGTH = 1_000
ODDS_SECONDS = 5
TEXT_LENGTH = 10_000
SAID_LENGTH = 1_000
"""Of what a player says that they do."""
NAME_LENGTH = 200
"""Of a game, a campaign or a pack."""
NUMBER = 1_000_000_000
REQUESTS_A_SECOND = 50
RUNS = 1_000_000
WORKERS = 256


def within(amount: int, limit: int, what: str, where: str = "") -> None:
    """Refuse `amount` of `what` ("rooms on a floor") if it is over `limit`."""
    if amount > limit:
        place = f"{where}: " if where else ""
        raise LimitError(f"{place}{amount:,} {what} is over the limit of {limit:,}. Use fewer.")
