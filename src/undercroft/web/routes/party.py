"""A form that makes a party file from paper character sheets."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from undercroft import limits
from undercroft.api import parties
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.web import pages
from undercroft.web.house import OwnersHouse

router = APIRouter(prefix="/party")


@router.get("")
def form(house: OwnersHouse) -> Response:
    return pages.page("prepare/party", most=limits.PARTY)


@router.post("")
async def party_file(request: Request, house: OwnersHouse) -> Response:
    fields = await request.form()
    rules = find_ruleset(str(fields.get("rules", "")))
    sheets = [
        {b.name: str(fields.get(f"{number}-{b.name}", "")) for b in rules.characters.blanks}
        for number in range(1, limits.PARTY + 1)
    ]
    return pages.download("party.json", parties.party_file(rules.name, sheets))
