"""The secrets that let a browser in, and the cookies that carry them."""

import hashlib
import os
import secrets
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.responses import Response

from undercroft.errors import FileError, UndercroftError

_A_YEAR = 365 * 24 * 3600
_LENGTH = 32


class ForbiddenError(UndercroftError):
    """The request is not this browser's to make."""


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def same(given: str | None, wanted: str | None) -> bool:
    return bool(given and wanted and secrets.compare_digest(digest(given), digest(wanted)))


def cookie_name(of: object) -> str:
    """Cookies ignore ports, so each library and each game has one of its own."""
    return f"undercroft-{digest(str(of))[:12]}"


def set_cookie(response: Response, request: HTTPConnection, name: str, token: str) -> None:
    secure = request.state.secure
    response.set_cookie(name, token, _A_YEAR, httponly=True, samesite="lax", secure=secure)


def owner_token(home: Path, *, renew: bool = False) -> str:
    """Kept in a file that only its user can read, so that open pages outlast a restart."""
    path = home / "owner-token"
    try:
        kept = path.read_text("ascii", "ignore").strip() if path.exists() else ""
        if len(kept) == _LENGTH and not renew:
            return kept
        home.mkdir(parents=True, exist_ok=True)
        token = new_token()
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(token)
    except OSError as error:
        raise FileError(
            f"{path}: cannot be saved ({(error.strerror or str(error)).lower()}). "
            "Put that right, or set UNDERCROFT_HOME to another folder."
        ) from None
    return token
