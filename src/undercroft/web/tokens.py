"""The secrets that let a browser in, and the cookies that carry them."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.responses import Response

from undercroft import files
from undercroft.errors import FileError
from undercroft.store.database import explained

_A_YEAR = 365 * 24 * 3600
_LENGTH = 32
_FILE = "owner-token"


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


def owner_token(home: Path) -> str:
    """Kept so that open pages outlast a restart. A library that cannot keep it still opens."""
    with suppress(FileError):
        if len(kept := files.read_text(home / _FILE).strip()) == _LENGTH:
            return kept
    try:
        return renew_owner_token(home)
    except FileError:
        return new_token()


def renew_owner_token(home: Path) -> str:
    """In a file that only its user can read."""
    token, path = new_token(), home / _FILE
    with explained(path):
        home.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    files.write(path, token, overwrite=True)
    return token
