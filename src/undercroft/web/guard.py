"""Checks that every request passes before it is routed, and headers that every reply carries."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from undercroft import limits
from undercroft.web import tokens
from undercroft.web.house import House

_GUEST_BYTES = 16 * limits.TEXT_LENGTH
_OWNER_BYTES = limits.FILE_BYTES + _GUEST_BYTES
_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, house: House) -> None:
        self.app, self.house = app, house
        self.public = urlsplit(house.network.public_url or "")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        host = request.headers.get("host", "").lower()
        cookie = request.cookies.get(self.house.cookie)
        request.state.owner = tokens.same(cookie, self.house.token)
        request.state.secure = self.public.scheme == "https" and host == self.public.netloc

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Content-Security-Policy"] = _POLICY
                static = scope["path"].startswith("/static/")
                headers["Cache-Control"] = "no-cache" if static else "no-store"
            await send(message)

        if not (refusal := self._refusal(request, host)):
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await JSONResponse({"error": refusal[1]}, refusal[0])(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection, host: str) -> tuple[int, str] | None:
        if not self._is_ours(host):
            return 400, "Undercroft does not answer to that name. Start it with --public-url."
        origin = request.headers.get("origin")
        if origin not in (None, f"http://{host}", self.house.network.public_url):
            return 403, "That request came from another site."
        if "transfer-encoding" in request.headers:
            return 411, "Send the request with a Content-Length."
        most = _OWNER_BYTES if request.state.owner else _GUEST_BYTES
        if int(request.headers.get("content-length", 0)) > most:
            limit = limits.FILE_BYTES if request.state.owner else _GUEST_BYTES
            return 413, f"That is over the limit of {limit:,} bytes. Send something smaller."
        return None

    def _is_ours(self, host: str) -> bool:
        """A hostile site can point a name of its own at this computer, but not an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in ("localhost", self.house.network.host.lower(), self.public.hostname):
                ip_address(name)
        except ValueError:
            return False
        return True
