"""Finds the buttons and forms that no browser test uses.

Each is marked with its place in its template, and pages report those that they show and those that
are used. With UNDERCROFT_CONTROLS naming a folder, the reports of a run are written there, and

    python -m tests.web.browser.controls FOLDER

lists those that were left unused.
"""

import os
import re
import secrets
import sys
from pathlib import Path

import jinja2

from undercroft.web import pages

_CONTROL = re.compile(r'<(?:button|form|a(?= class="(?:button|tool)))\b')
_LOADER = pages._TEMPLATES.loader
WATCH = """
// One line of a template can give several orders, and each of those counts.
const named = (part) => {
  const order = JSON.parse(part.dataset.order ?? part.dataset.ruling ?? "{}");
  return `${part.dataset.control} ${(order.commands?.[0] ?? order).do ?? ""}`.trim();
};
const reported = new Set();
const report = (line) => reported.has(line) || (reported.add(line) && console.debug(line));
new MutationObserver(() => {
  for (const part of document.querySelectorAll("[data-control]")) report(`offered ${named(part)}`);
}).observe(document, { childList: true, subtree: true });
for (const [type, kind] of [["click", ":not(form)"], ["submit", "form"]]) {
  addEventListener(type, ({ target }) => {
    const part = target.closest(`${kind}[data-control]`);
    if (part) report(`used ${named(part)}`);
  }, true);
}
"""


def _marked(name):
    source = _LOADER.get_source(pages._TEMPLATES, name)[0]

    def mark(found):
        line = source.count("\n", 0, found.start()) + 1
        column = found.start() - source.rfind("\n", 0, found.start())
        return f'{found[0]} data-control="{name}:{line}:{column}"'

    return _CONTROL.sub(mark, source)


def mark_templates():
    """Before any page is made."""
    if os.environ.get("UNDERCROFT_CONTROLS"):
        pages._TEMPLATES.loader = jinja2.FunctionLoader(_marked)


def keep(lines):
    if folder := os.environ.get("UNDERCROFT_CONTROLS"):
        Path(folder, secrets.token_hex(8)).write_text("\n".join(lines), "utf-8")


def unused(folder):
    lines = [line for file in folder.iterdir() for line in file.read_text("utf-8").splitlines()]
    used, offered = (
        {line.removeprefix(word) for line in lines if line.startswith(word)}
        for word in ("used ", "offered ")
    )
    written = {
        place
        for name in _LOADER.list_templates()
        for place in re.findall(r'data-control="([^"]+)"', _marked(name))
    }
    return sorted((offered - used) | (written - {control.split()[0] for control in offered}))


if __name__ == "__main__":
    if missed := unused(Path(sys.argv[1])):
        sys.exit("No browser test uses these buttons and forms:\n  " + "\n  ".join(missed))
