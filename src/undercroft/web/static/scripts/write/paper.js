// The text of a key: a plain textarea, with numbered and marked lines behind it.

const WORST_LAST = ["printed", "played", "suggestion", "warning", "fault"];
const ROOM = /^[\s#*_-]*(?:room |area )?(\d{1,4})[a-z]?[.:)]/gim;
const RUNS_ON = /^\s*(?![#>*+-]|\d+[.)]|\w+:)\S/;

export class Paper {
  constructor(field, gutter) {
    Object.assign(this, { field, gutter, lines: [] });
    field.addEventListener("input", () => this.rule());
  }

  get text() {
    return this.field.value;
  }

  set text(text) {
    if (text === this.text) return;
    const { selectionStart } = this.field;
    this.field.value = text;
    this.field.setSelectionRange(selectionStart, selectionStart);
    this.rule();
  }

  // The number of the line that the caret is in.
  get line() {
    return this.text.slice(0, this.field.selectionStart).split("\n").length;
  }

  // Only the lines that changed are replaced, so the others keep their marks.
  rule() {
    const [old, lines] = [this.lines, this.text.split("\n")];
    const most = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head] === lines[head]) head++;
    while (head + tail < most && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
    const rows = [...this.gutter.children];
    const fresh = new DocumentFragment();
    for (const line of lines.slice(head, lines.length - tail)) {
      const row = fresh.appendChild(document.createElement("div"));
      row.appendChild(document.createElement("span")).textContent = line;
    }
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    this.gutter.insertBefore(fresh, rows[old.length - tail] ?? null);
    this.lines = lines;
    this.field.scrollTop = 0;
  }

  mark(marks) {
    const kinds = [];
    for (const kind of WORST_LAST) {
      for (const [first, last] of marks.filter((mark) => mark[2] === kind)) {
        for (let line = first; line <= last; line++) kinds[line - 1] = kind;
      }
    }
    [...this.gutter.children].forEach((row, index) => (row.className = kinds[index] ?? ""));
  }

  endOf(line) {
    return this.lines.slice(0, line).join("\n").length;
  }

  endOfParagraph(line) {
    while (RUNS_ON.test(this.lines[line] ?? "")) line++;
    return line;
  }

  goTo(line) {
    this.field.setSelectionRange(this.endOf(line), this.endOf(line));
    this.field.focus({ preventScroll: true });
    this.gutter.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  // A line goes below the caret's, and a room at the end. What is in braces is left selected.
  add(pattern) {
    const room = pattern.startsWith("## N");
    const numbers = [...this.text.matchAll(ROOM)].map((found) => Number(found[1]));
    const [before, chosen = "", after = ""] = pattern.split(/[{}]/);
    const line = room ? this.lines.length : this.line;
    const at = this.endOf(line);
    const gap = (room && this.text.trim() ? "\n" : "") + (this.lines[line - 1] ? "\n" : "");
    const lead = gap + before.replace("## N", `## ${Math.max(0, ...numbers) + 1}`);
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(at, at);
    // Unlike setting the value, this is a step that the browser's own undo knows of.
    document.execCommand("insertText", false, lead + chosen + after);
    this.field.setSelectionRange(at + lead.length, at + lead.length + chosen.length);
    this.gutter.children[this.line - 1].scrollIntoView({ block: "nearest" });
  }
}
