"""Bringing in, taking out, renaming, restoring and deleting what the owner has saved."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, UploadFile
from starlette.responses import Response

from undercroft import files, limits
from undercroft.api import saves
from undercroft.errors import OptionError
from undercroft.store.library import Kind
from undercroft.web import pages
from undercroft.web.house import OwnersHouse

router = APIRouter(prefix="/library")
WithHistory = Literal["game", "campaign"]


@router.post("")
async def bring_in(request: Request, house: OwnersHouse, file: UploadFile) -> Response:
    data, name = await file.read(limits.FILE_BYTES + 1), file.filename or "The file"
    await house.once(request, lambda: saves.bring_in(house.library, data, name)[1])
    return pages.go_to("/#library")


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


@router.get("/{kind}/{key}/points")
def points(house: OwnersHouse, kind: WithHistory, key: str) -> Response:
    found = house.library.points(kind, key)
    name = next((item.name for item in house.library.listing(kind) if item.key == key), key)
    return pages.page("points", kind=kind, key=key, name=name, points=found)


@router.post("/{kind}/{key}/points")
async def restore(
    request: Request,
    house: OwnersHouse,
    kind: WithHistory,
    key: str,
    point: Annotated[int | None, Form()] = None,
) -> Response:
    """Makes a copy as it stood at `point`: by default, the latest that can be read."""
    name = await house.once(request, lambda: house.library.restore(kind, key, point)[0])
    if kind == "campaign":
        return pages.go_to("/#library")
    return pages.go_to(pages.path_to("games", house.library.path(kind, name).stem))
