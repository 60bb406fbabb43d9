"""Homebrew packs: keeping them, checking them and changing their files."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, UploadFile
from pydantic import BaseModel
from starlette.responses import Response

from undercroft import english
from undercroft.api import homebrew
from undercroft.errors import OptionError
from undercroft.web import pages, tokens, uploads
from undercroft.web.house import OwnersHouse
from undercroft.web.packs import Packs
from undercroft.web.refusals import StaleError, UnsureError

router = APIRouter(prefix="/packs")


class NewPack(BaseModel):
    files: list[UploadFile] = []
    example: bool = False


class Change(BaseModel):
    """More files, or else a change to the one that is named."""

    files: list[UploadFile] = []
    name: str = ""
    revision: str = ""
    """That of the file as the page showed it."""
    text: UploadFile | str = ""
    """The page sends it as a file, because a form's other fields are limited to 1 MB."""
    remove: bool = False
    sure: bool = False


@router.get("")
def shelf(house: OwnersHouse) -> Response:
    return pages.page("homebrew/packs", packs=house.packs.listing(), folder=house.packs.home)


@router.post("")
async def add(request: Request, house: OwnersHouse, new: Annotated[NewPack, Form()]) -> Response:
    def add() -> str:
        if new.example:
            example = homebrew.example()
            return house.packs.add("example", {n: text.encode() for n, text in example.items()})
        return house.packs.add(*uploads.pack_files(new.files))

    return pages.go_to(pages.path_to("packs", await house.once(request, add)))


@router.get("/{key}")
def pack_page(house: OwnersHouse, key: str, download: bool = False) -> Response:
    if download:
        return pages.download_all(key, house.packs.contents(key))
    kept = house.packs.read(key)
    review = homebrew.Review(list(kept.faults), [])
    if kept.pack and not kept.faults:
        review = homebrew.review(kept.pack)
    return pages.page("homebrew/pack", kept=kept, review=review, revision=tokens.digest)


@router.post("/{key}")
async def change(
    request: Request, house: OwnersHouse, key: str, change: Annotated[Change, Form()]
) -> Response:
    await house.once(request, lambda: _change(house.packs, key, change))
    return pages.go_to(pages.path_to("packs", key))


def _change(packs: Packs, key: str, change: Change) -> str:
    if not change.name:
        new, old = uploads.pack_files(change.files)[1], packs.contents(key)
        lost = [name for name, data in old.items() if new.get(name.lower(), data) != data]
        if lost and not change.sure:
            raise UnsureError(
                f"The pack has {english.listed(lost)} already. Replace what is there for good? "
                "To keep both, cancel, and give your file another name."
            )
        packs.put(key, new)
    elif (text := packs.read(key).texts.get(change.name)) is None:
        raise OptionError(f"The pack has no file called {change.name[:80]!r}.")
    elif tokens.digest(text) != change.revision:
        raise StaleError(f"{change.name} was changed elsewhere. Copy your text, and reload.")
    elif change.remove:
        packs.remove_file(key, change.name)
    else:
        data = change.text.encode() if isinstance(change.text, str) else change.text.file.read()
        packs.put(key, {change.name: data.replace(b"\r\n", b"\n")})
    return key


@router.patch("/{key}")
async def rename(
    request: Request, house: OwnersHouse, key: str, name: Annotated[str, Form()] = ""
) -> Response:
    new_key = await house.once(request, lambda: house.packs.rename(key, name))
    return pages.go_to(pages.path_to("packs", new_key))


@router.delete("/{key}")
async def delete(request: Request, house: OwnersHouse, key: str) -> Response:
    def delete() -> str:
        house.packs.delete(key)
        return key

    await house.once(request, delete)
    return pages.go_to("/packs")
