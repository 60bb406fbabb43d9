"""A campaign on disk, and the one file that carries it to another machine."""

from contextlib import closing
from pathlib import Path

import msgspec

from undercroft import files
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.codec import from_plain, to_plain
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import FileError, RuleError
from undercroft.store.database import Database, created

MIGRATIONS = ("CREATE TABLE campaign (n INTEGER PRIMARY KEY, json TEXT NOT NULL)",)
FORMAT, VERSION = "undercroft-campaign", 1


def read(path: Path) -> Campaign:
    with closing(Database(path, MIGRATIONS)) as db:
        rows = db.rows("SELECT json FROM campaign ORDER BY n DESC LIMIT 1")
    return parse(rows[0][0] if rows else "{}", str(path))


def write(path: Path, campaign: Campaign) -> None:
    """Earlier states stay in the file."""
    query, values = "INSERT INTO campaign (json) VALUES (?)", (to_json(campaign),)
    if path.exists():
        with closing(Database(path, MIGRATIONS)) as existing, existing.transaction() as db:
            db.execute(query, values)
    else:
        with created(path, MIGRATIONS) as db:
            db.execute(query, values)


def to_json(campaign: Campaign) -> str:
    return msgspec.json.encode({"format": FORMAT, "version": VERSION} | to_plain(campaign)).decode()


def parse(text: str, name: str) -> Campaign:
    plain = files.parse_json(text, name)
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        raise FileError(f"{name}: this is not a campaign. Choose a file exported by Undercroft.")
    if plain.get("version") != VERSION:
        raise FileError(
            f"{name}: a campaign in format version {plain.get('version')!r}, and this Undercroft "
            f"reads up to {VERSION}. Upgrade Undercroft."
        )
    try:
        campaign = from_plain(plain, Campaign)
        campaign.heroes(find_ruleset(campaign.rules))
    except (msgspec.MsgspecError, ValueError, OverflowError, RuleError) as error:
        raise FileError(f"{name}: the campaign is damaged ({error}). Export it again.") from None
    return campaign
