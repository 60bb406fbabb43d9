"""Bringing in, taking out, renaming, restoring and deleting what the owner has saved."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, UploadFile
from starlette.responses import Response

from undercroft import english, limits
from undercroft.api import saves
from undercroft.errors import FileError
from undercroft.store.library import Kind
from undercroft.web import pages, uploads
from undercroft.web.house import OwnersHouse

router = APIRouter(prefix="/library")
WithHistory = Literal["game", "campaign"]


@router.post("")
async def bring_in(request: Request, house: OwnersHouse, file: UploadFile) -> Response:
    data, name = await file.read(limits.FILE_BYTES + 1), file.filename or "The file"
    if saves.is_pack(data, name):
        await file.seek(0)
        key = await house.once(request, lambda: house.packs.add(*uploads.pack_files([file])))
        return pages.go_to(pages.path_to("packs", key))
    key = await house.once(
        request, lambda: saves.bring_in(house.library, data, name, house.packs.find)[1]
    )
    if saves.is_key(data, name):
        return pages.go_to(pages.path_to("adventures", key, "write"))
    return pages.go_to("/#library")


@router.get("/{kind}/{key}")
def take_out(house: OwnersHouse, kind: Kind, key: str) -> Response:
    library, key = house.library, house.key(kind, key)
    if kind == "game":
        return pages.download(f"{key}.game", library.export_game(key))
    if kind == "campaign":
        return pages.download(f"{key}.campaign.json", library.export_campaign(key))
    stem = english.slug(library.adventures.item(key).name)
    return pages.download(f"{stem}.json", library.export_adventure(key))


@router.patch("/{kind}/{key}")
async def rename(
    request: Request, house: OwnersHouse, kind: Kind, key: str, name: Annotated[str, Form()] = ""
) -> Response:
    key = house.key(kind, key)

    def rename() -> str:
        house.library.rename(kind, key, name)
        return key

    await house.once(request, rename)
    return pages.go_to("/#library")


@router.delete("/{kind}/{key}")
async def delete(request: Request, house: OwnersHouse, kind: Kind, key: str) -> Response:
    def delete() -> str:
        item = house.library.shelf(kind).item(key)
        house.library.delete(kind, key)
        if kind == "adventure":
            house.drafts.pop(key, None)
            house.memory.locked.pop(key, None)
        elif kind == "game":
            house.memory.forget(item)
        house.memory.keep(house.library)
        return key

    with suppress(FileError):  # it may be gone because this is the same request again
        key = house.key(kind, key)
    if kind == "game":
        await house.put_away(key)
    await house.once(request, delete)
    return pages.go_to("/#library")


@router.get("/{kind}/{key}/points")
def points(house: OwnersHouse, kind: WithHistory, key: str) -> Response:
    key = house.key(kind, key)
    found, name = house.library.points(kind, key), house.library.shelf(kind).item(key).name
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
    key = house.key(kind, key)
    copy = await house.once(request, lambda: house.library.restore(kind, key, point)[0])
    return pages.go_to("/#library" if kind == "campaign" else pages.path_to("games", copy))
