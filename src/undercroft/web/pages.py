"""Templates, and the other kinds of reply."""

import io
import time
import zipfile
from collections.abc import Callable, Mapping
from functools import cache
from urllib.parse import quote

import jinja2
import msgspec
from markupsafe import Markup
from starlette.responses import HTMLResponse, JSONResponse, Response

from undercroft import english
from undercroft.adventure.chart import Chart
from undercroft.crawl.protocol.ruleset import Ruleset, find_ruleset, ruleset_names
from undercroft.render.map import map_svg
from undercroft.web.advice import for_browser


def rulesets() -> list[Ruleset]:
    """The default first."""
    return [find_ruleset(n) for n in sorted(ruleset_names(), key=lambda n: n != DEFAULT_RULES)]


def ago(when: float) -> str:
    minutes = int(time.time() - when) // 60
    for size, unit in ((24 * 60, "day"), (60, "hour"), (1, "minute")):
        if minutes >= size:
            return f"{english.counted(minutes // size, unit)} ago"
    return "just now"


def path_to(*parts: str) -> str:
    return "/" + "/".join(quote(part, safe="") for part in parts)


DEFAULT_RULES = "realms"
_TEMPLATES = jinja2.Environment(
    loader=jinja2.ChoiceLoader(
        [jinja2.PackageLoader("undercroft.web"), jinja2.PackageLoader("undercroft.render.print")]
    ),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    ago=ago,
    capital=english.capital,
    counted=english.counted,
    duration=english.duration,
    for_browser=for_browser,
    listed=english.listed,
    sentence=english.sentence,
)
_PIECES: dict[tuple[str, str, bytes], Markup] = {}
_PIECES_KEPT = 10_000


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(f"{template}.html").render(values), status)


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(_TEMPLATES.get_template(f"{template}.html").module, name)
    return found


def piece(template: str, name: str, *plain: object) -> Markup:
    """A macro's output for plain data. Most of a page is the same as it was a move ago."""
    key = (template, name, msgspec.msgpack.encode(plain))
    if (html := _PIECES.get(key)) is None:
        if len(_PIECES) > _PIECES_KEPT:
            _PIECES.clear()
        html = _PIECES[key] = macro(template, name)(*plain)
    return html


_TEMPLATES.globals.update(rulesets=rulesets, path_to=path_to, piece=piece)


def drawn(chart: Chart, *, interactive: bool = True) -> Markup:
    """The renderer escapes all the text that it sets."""
    return Markup(map_svg(chart, style="colour", framed=False, interactive=interactive))


def go_to(url: str) -> JSONResponse:
    """The reply to a form: where the browser should go next."""
    return JSONResponse({"url": url})


def download(name: str, data: bytes | str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(
        data, media_type="application/octet-stream", headers={"Content-Disposition": disposition}
    )


def download_all(stem: str, contents: Mapping[str, bytes]) -> Response:
    """One file as it is, and several as a zip."""
    if len(contents) == 1:
        return download(*next(iter(contents.items())))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return download(f"{stem}.zip", buffer.getvalue())
