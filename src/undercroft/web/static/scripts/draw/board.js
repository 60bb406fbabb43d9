// The map as something to draw on. Mouse, finger and keyboard all make the same gestures.
import { MapView } from "../map.js";
import { bounds, boxPath, CELL, cellsPath, same, shifted } from "./cells.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TAP_PIXELS = 7;
const HANDLE_PIXELS = 7;
const WIDEST_SQUARE = 36; // in pixels, until the user zooms in
const FEWEST_SQUARES = 14; // that are shown each way, so that there is rock to draw in

function element(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

export class Board extends MapView {
  plan = []; // all that can be picked
  top = new Map(); // what is uppermost in each square
  areas = new Map();
  chosen = "";
  cursor = null;
  gesture = null; // under way: its squares so far, and what the tool will do with them
  sent = ""; // the outline of a step that the server has yet to answer

  // `hooks` has the present tool(), tell(text) and nudge(by).
  constructor(holder, hooks) {
    super(holder);
    this.hooks = hooks;
    addEventListener("pointerup", (event) => this.release(event));
    addEventListener("pointercancel", () => this.cancel());
    holder.addEventListener("contextmenu", (event) => event.preventDefault());
    holder.addEventListener("focus", () => holder.matches(":focus-visible") && this.step([0, 0]));
    holder.addEventListener("blur", () => this.cancel());
    holder.addEventListener("pointerleave", () => this.gesture || this.point(null));
  }

  show(html, plan) {
    this.plan = plan;
    const index = (things) => new Map(things.flatMap((one) => one.cells.map((c) => [`${c}`, one])));
    this.top = index(plan);
    this.areas = index(plan.filter(({ id }) => id.startsWith("area/")));
    this.load(html);
    const lines = element("path", { class: "squares", d: `M0 ${CELL}V0H${CELL}` });
    const size = { id: "squares", width: CELL, height: CELL, patternUnits: "userSpaceOnUse" };
    this.paper = element("rect", { fill: "url(#squares)" });
    this.svg.prepend(element("pattern", size, lines), this.paper);
    this.marks = this.svg.appendChild(element("g", { class: "marks" }));
    for (const [axis, side] of Object.entries({ x: "width", y: "height" })) {
      const spare = Math.max(2 * CELL, FEWEST_SQUARES * CELL - this.whole[side]);
      this.whole[axis] -= spare / 2;
      this.whole[side] += spare;
    }
    this.draw();
  }

  framing(box, margin, largest) {
    return super.framing(box, margin, Math.min(largest, WIDEST_SQUARE / CELL));
  }

  thingAt = (cell) => this.top.get(`${cell}`);
  areaAt = (cell) => this.areas.get(`${cell}`);
  selected = () => this.plan.find(({ id }) => id === this.chosen);

  draw() {
    super.draw();
    if (!this.marks?.isConnected || !this.camera) return;
    const view = this.svg.viewBox.baseVal;
    for (const side of ["x", "y", "width", "height"]) this.paper.setAttribute(side, view[side]);
    const path = (kind, d) => element("path", { class: kind, d });
    const r = HANDLE_PIXELS / this.camera.scale;
    this.marks.replaceChildren(
      path("unjoined", cellsPath(this.plan.flatMap((one) => (one.unjoined ? one.cells : [])))),
      path("chosen", cellsPath(this.selected()?.cells ?? [])),
      ...this.plan.filter((one) => one.goal).map((one) => this.caption(one)),
      path("ghost", this.preview()?.outline ?? this.sent),
      path("cursor", this.cursor ? boxPath([...this.cursor, ...this.cursor]) : ""),
      ...this.handles().map(({ x, y }) => element("circle", { class: "handle", cx: x, cy: y, r })),
    );
  }

  caption({ cells }) {
    const [left, top, right] = bounds(cells);
    const text = "★ The goal";
    const size = Math.min(40, Math.max(22, ((right - left + 0.8) * CELL * 2) / text.length));
    const at = { x: ((left + right + 1) * CELL) / 2, y: top * CELL + 42 };
    return element("text", { class: "caption", "font-size": size, ...at }, text);
  }

  // At each corner of the selected room: the square there, and the one across from it.
  handles() {
    const room = this.selected();
    if (room?.kind !== "room" || !this.hooks.tool().resizes) return [];
    const box = bounds(room.cells);
    return [[0, 1], [2, 1], [0, 3], [2, 3]].map(([side, end]) => ({
      x: (box[side] + side / 2) * CELL,
      y: (box[end] + (end - 1) / 2) * CELL,
      corner: [box[side], box[end]],
      opposite: [box[2 - side], box[4 - end]],
    }));
  }

  handleAt(event) {
    const at = this.pointAt(event);
    const reach = (event.pointerType === "touch" ? 18 : 11) / this.camera.scale;
    return this.handles().find(({ x, y }) => Math.hypot(x - at.x, y - at.y) < reach);
  }

  cellAt(event, { x: dx, y: dy } = { x: 0, y: 0 }) {
    const { x, y } = this.pointAt(event);
    return [Math.floor((x + dx) / CELL), Math.floor((y + dy) / CELL)];
  }

  preview = () => this.gesture?.moved && this.gesture.drag?.preview(this.gesture.trail) || null;

  point(cell) {
    this.cursor = cell;
    const { gesture } = this;
    if (gesture && cell && !same(cell, gesture.trail.at(-1))) gesture.trail.push(cell);
    this.hooks.tell(this.preview()?.label ?? (cell && this.thingAt(cell)?.name) ?? "");
    this.draw();
  }

  press(event) {
    if (!this.camera) return;
    this.pointers.set(event.pointerId, event);
    this.cancel();
    if (this.pointers.size > 1 || event.button !== 0) return;
    const handle = this.handleAt(event);
    const cell = handle?.corner ?? this.cellAt(event);
    const at = this.pointAt(event);
    // A handle is on a square's corner, and is dragged as if by that square's middle.
    const offset = handle && { x: (cell[0] + 0.5) * CELL - at.x, y: (cell[1] + 0.5) * CELL - at.y };
    const drag = this.hooks.tool().drag?.(cell, { handle, touch: event.pointerType === "touch" });
    this.gesture = { trail: [cell], drag, offset, pressed: event };
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return this.hover(event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const [right, down] = [last.clientX - event.clientX, last.clientY - event.clientY];
    const { gesture } = this;
    if (gesture) gesture.moved ||= apart(event, gesture.pressed) >= TAP_PIXELS;
    if (other) {
      const middle = (axis) => (event[axis] + other[axis]) / 2;
      this.pan(right / 2, down / 2);
      const pivot = { clientX: middle("clientX"), clientY: middle("clientY") };
      this.zoom(apart(event, other) / (apart(last, other) || 1), pivot);
    } else if (gesture?.drag) this.point(this.cellAt(event, gesture.offset));
    else if (!gesture || gesture.moved) this.pan(right, down);
  }

  hover(event) {
    if (!this.camera || this.gesture || !this.holder.contains(event.target)) return;
    const cell = this.cellAt(event);
    const { cursor } = this.hooks.tool();
    this.holder.dataset.cursor = this.handleAt(event) ? "resize" : (cursor?.(cell) ?? "");
    if (!this.cursor || !same(cell, this.cursor)) this.point(cell);
  }

  release(event) {
    if (this.gesture?.pressed?.pointerId !== event.pointerId) return;
    if (event.pointerType === "touch") this.cursor = null;
    this.finish();
  }

  finish() {
    const { trail, drag, moved } = this.gesture;
    const dragged = moved && (!drag || trail.length > 1);
    this.sent = (dragged && this.preview()?.outline) || "";
    this.gesture = null;
    this.hooks.tell("");
    if (dragged) drag?.end(trail);
    else this.hooks.tool().tap(trail[0]);
    this.draw();
  }

  cancel() {
    this.gesture = null;
    this.draw();
  }

  key(event) {
    const by = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (by && event.shiftKey) this.hooks.nudge(by);
    else if (by) this.step(by);
    else if (event.key === "Enter" || event.key === " ") this.enter();
    else return super.key(event);
    event.preventDefault();
  }

  step(by) {
    if (!this.camera) return;
    const middle = [this.camera.x, this.camera.y].map((length) => Math.floor(length / CELL));
    this.point(shifted(this.cursor ?? this.selected()?.cells[0] ?? middle, by));
    this.reveal(this.cursor);
  }

  enter() {
    if (!this.cursor) this.step([0, 0]);
    if (this.gesture) return this.finish();
    const drag = this.hooks.tool().drag?.(this.cursor, { keyboard: true });
    if (!drag) return this.hooks.tool().tap(this.cursor);
    this.gesture = { trail: [this.cursor], drag, moved: true };
    this.hooks.tell("Move with the arrow keys, then press Enter again");
    this.draw();
  }

  // Pans by as little as brings a square into sight.
  reveal(cell) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    const outside = (at, start, length) =>
      Math.min(0, (at - 1) * CELL - start) + Math.max(0, (at + 2) * CELL - start - length);
    const { scale } = this.camera;
    this.pan(outside(cell[0], x, width) * scale, outside(cell[1], y, height) * scale);
  }
}
