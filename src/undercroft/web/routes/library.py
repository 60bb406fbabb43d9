"""Bringing in, taking out, renaming and deleting what the owner has saved."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, UploadFile
from starlette.responses import Response

from undercroft import files
from undercroft.api import reading
from undercroft.errors import OptionError
from undercroft.store import campaigns
from undercroft.store.library import Kind, Library
from undercroft.web import pages
from undercroft.web.house import OwnersHouse

router = APIRouter(prefix="/library")


@router.post("")
async def bring_in(request: Request, house: OwnersHouse, file: UploadFile) -> Response:
    data, name = await file.read(), file.filename or "The file"
    await house.once(request, lambda: _bring_in(house.library, data, name))
    return pages.go_to("/#library")


def _bring_in(library: Library, data: bytes, name: str) -> str:
    """A file is known by what it holds, whatever it is called."""
    if data.startswith(b"SQLite format") or name.lower().endswith(".game"):
        return library.import_game(data, name)
    text = files.decode(data, name)
    if f'"{campaigns.FORMAT}"' in text:
        return library.import_campaign(text, name)
    return library.add_adventure(reading.parse(text, name))


@router.get("/{kind}/{key}")
def take_out(house: OwnersHouse, kind: Kind, key: str) -> Response:
    library = house.library
    if kind == "game":
        return pages.download(f"{key}.game", library.export_game(key))
    if kind == "campaign":
        return pages.download(f"{key}.campaign.json", library.export_campaign(key))
    return pages.download(f"{key}.json", files.read_text(library.adventure_path(key)))


@router.patch("/{kind}/{key}")
async def rename(
    request: Request, house: OwnersHouse, kind: Kind, key: str, name: Annotated[str, Form()] = ""
) -> Response:
    key = house.library.path(kind, key).stem
    if kind == "game":
        if key in house.memory.hosted:
            raise OptionError("Its name is in the players' link. Close the table, then rename it.")
        await house.clear_table(key)
    elif kind == "campaign":
        await house.close()  # open games know their campaign by its name

    def rename() -> str:
        new_key = house.library.rename(kind, key, name.strip())
        if kind == "adventure":
            house.drafts.pop(key, None)
            house.memory.locked[new_key] = house.memory.locked.pop(key, [])
            house.memory.keep(house.library)
        return new_key

    await house.once(request, rename)
    return pages.go_to("/#library")


@router.delete("/{kind}/{key}")
async def delete(request: Request, house: OwnersHouse, kind: Kind, key: str) -> Response:
    key = house.library.path(kind, key).stem
    if kind == "game":
        house.set_hosted(key, False)
        await house.clear_table(key)

    def delete() -> str:
        if kind == "adventure":
            house.drafts.pop(key, None)
            house.memory.locked.pop(key, None)
        house.memory.scenes_met(house.library)  # while the game is still there to be read
        house.library.delete(kind, key)
        return key

    await house.once(request, delete)
    return pages.go_to("/#library")
