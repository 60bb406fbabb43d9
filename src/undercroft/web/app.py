"""The routes, put together behind the guard."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from undercroft.errors import UndercroftError
from undercroft.store.database import DamagedError
from undercroft.web.advice import for_browser
from undercroft.web.guard import Guard
from undercroft.web.house import House
from undercroft.web.pages import page
from undercroft.web.refusals import STATUSES, DepartedError
from undercroft.web.routes import (
    adventures,
    campaigns,
    drawing,
    games,
    home,
    library,
    monsters,
    packs,
    party,
    reference,
    starting,
    writing,
)


def create_app(house: House) -> ASGIApp:
    # Some Windows registries have wrong types for these, and browsers then refuse the files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    mimetypes.add_type("image/png", ".png")
    app = FastAPI(openapi_url=None)
    app.state.house = house
    preparing = (adventures, drawing, writing, packs, party, monsters)
    for routes in (games, starting, campaigns, home, library, *preparing, reference):
        app.include_router(routes.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (UndercroftError, RequestValidationError, HTTPException, OSError):
        app.add_exception_handler(kind, _explain)
    return Guard(app, house)


async def _explain(request: Request, error: Exception) -> Response:
    status, message = STATUSES.get(type(error), 400), for_browser(str(error))
    if isinstance(error, HTTPException):
        status = error.status_code
        message = "There is no such page." if status == 404 else f"{error.detail}."
    elif isinstance(error, OSError):  # such as no room for an upload in the temporary folder
        status, message = 500, f"That could not be done: {(error.strerror or message).lower()}."
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        message = f"Check the {str(first['loc'][-1]).replace('_', ' ')}: {first['msg'].lower()}."
    if "text/html" in request.headers.get("accept", ""):
        game = request.path_params.get("key") if request.url.path.startswith("/games/") else None
        return page(
            "error",
            status,
            message=message,
            status=status,
            heading=error.heading if isinstance(error, DepartedError) else None,
            owner=request.state.owner,
            damaged_game=game if isinstance(error, DamagedError) else None,
        )
    return JSONResponse({"error": message}, status)
