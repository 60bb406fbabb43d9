"""The module as one web page that needs no other file."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from undercroft.english import printable
from undercroft.render.print.booklet import Booklet
from undercroft.render.print.typesetting import TEMPLATES


def module_html(booklet: Booklet) -> str:
    keyed = {entry.id for chapter in booklet.chapters for entry in chapter.key.entries}
    return filled_in("module.html", book=booklet, keyed=keyed)


def filled_in(template: str, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return printable(environment.get_template(template).render(values))
