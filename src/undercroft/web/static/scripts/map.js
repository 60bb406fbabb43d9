// A map that pans and zooms, by mouse, finger or keyboard. Lengths are in the map's own units.

const CELL = 100;
const SMALLEST_LEGIBLE = 0.21; // pixels to a unit
const GLIDE_MS = 380;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class MapView {
  // `onPick` is given the element that was clicked, and the point on the map.
  constructor(holder, onPick = () => {}) {
    this.holder = holder;
    this.camera = null; // the centre, and pixels to a unit
    this.aim = null; // frames the map again when its box changes size, until the user takes over
    this.pointers = new Map();
    new ResizeObserver(() => (this.aim ? this.aim(false) : this.draw())).observe(holder);
    holder.addEventListener("pointerdown", (event) => this.press(event));
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    holder.addEventListener("click", (event) => {
      if (this.svg && this.dragged < 8) onPick(event.target, this.pointAt(event), event);
    });
    holder.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-120, Math.min(120, event.deltaY)) / 450), event);
    });
    holder.addEventListener("keydown", (event) => this.key(event));
    for (const button of holder.parentElement.querySelectorAll("[data-zoom]")) {
      const { zoom } = button.dataset;
      button.onclick = () => (zoom === "fit" ? this.showAll() : this.zoom(Number(zoom)));
    }
  }

  load(html) {
    this.holder.innerHTML = html;
    this.svg = this.holder.querySelector("svg");
    if (!this.svg) return;
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.whole = { x, y, width, height };
    this.draw();
  }

  area(id) {
    return this.holder.querySelector(`[data-area="${CSS.escape(id)}"]`);
  }

  mark(className, test) {
    for (const area of this.holder.querySelectorAll("[data-area]")) {
      area.classList.toggle(className, test(area.dataset.area));
    }
  }

  showAll(glide = true) {
    this.aim = (again) => this.svg && this.move(this.framing(this.whole, 0, 0.7), again);
    this.aim(glide);
  }

  closeIn(id) {
    this.aim = (glide) => {
      const area = this.area(id);
      if (area) this.move(this.framing(area.getBBox(), 0.9 * CELL, 1.5), glide);
    };
    this.aim(true);
  }

  // The whole map while that can be read, and after that as much as fits around this area.
  follow(id) {
    this.aim = (glide) => {
      if (!this.svg) return;
      const all = this.framing(this.whole, 1.2 * CELL, 0.62);
      const box = this.area(id)?.getBBox();
      if (!box) return this.move(all, glide);
      const near = this.framing(box, 1.3 * CELL, SMALLEST_LEGIBLE);
      if (all.scale >= near.scale) return this.move(all, glide);
      const within = (axis, side, pixels) => {
        const slack = Math.max(0, (this.whole[side] + 2 * CELL - pixels / near.scale) / 2);
        return Math.max(all[axis] - slack, Math.min(all[axis] + slack, near[axis]));
      };
      const x = within("x", "width", this.holder.clientWidth);
      this.move({ x, y: within("y", "height", this.holder.clientHeight), scale: near.scale }, glide);
    };
    this.aim(true);
  }

  // Pans to an area only if it is out of sight.
  bringIntoView(id) {
    const area = this.area(id);
    if (!area || !this.camera) return;
    const [inner, outer] = [area, this.holder].map((part) => part.getBoundingClientRect());
    const across = inner.left >= outer.left && inner.right <= outer.right;
    if (across && inner.top >= outer.top && inner.bottom <= outer.bottom) return;
    this.aim = null;
    this.move(this.framing(area.getBBox(), CELL, this.camera.scale), true);
  }

  framing({ x, y, width, height }, margin, largest) {
    const across = this.holder.clientWidth / (width + 2 * margin);
    // The style sheet says how much of the top is under the status bar.
    const covered = parseFloat(getComputedStyle(this.holder).scrollPaddingTop) || 0;
    const down = Math.max(0, this.holder.clientHeight - covered) / (height + 2 * margin);
    const scale = Math.min(across, down, largest);
    return { x: x + width / 2, y: y + height / 2 - covered / 2 / scale, scale };
  }

  move(to, glide) {
    if (!to.scale) return; // it is hidden
    cancelAnimationFrame(this.frame);
    const from = this.camera;
    const began = performance.now();
    const step = () => {
      const gone = glide && from && !calm.matches ? (performance.now() - began) / GLIDE_MS : 1;
      const eased = 1 - (1 - Math.min(1, gone)) ** 3;
      const mix = (name) => (from ? from[name] + (to[name] - from[name]) * eased : to[name]);
      this.camera = { x: mix("x"), y: mix("y"), scale: mix("scale") };
      this.draw();
      if (gone < 1) this.frame = requestAnimationFrame(step);
    };
    step();
  }

  draw() {
    if (!this.svg || !this.camera || !this.holder.clientWidth) return;
    const { x, y, scale } = this.camera;
    const [width, height] = [this.holder.clientWidth / scale, this.holder.clientHeight / scale];
    this.svg.setAttribute("viewBox", [x - width / 2, y - height / 2, width, height].join(" "));
  }

  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  // Keeps the point under `pointer` where it is.
  zoom(factor, pointer) {
    if (!this.svg || !this.camera) return;
    const { x, y, scale: before } = this.camera;
    const smallest = this.framing(this.whole, 0, 0.3).scale / 2;
    const scale = Math.max(smallest, Math.min(2.5, before * factor));
    const pivot = pointer ? this.pointAt(pointer) : { x, y };
    const toward = (from, to) => to + ((from - to) * before) / scale;
    this.aim = null;
    this.move({ x: toward(x, pivot.x), y: toward(y, pivot.y), scale }, !pointer);
  }

  pan(right, down) {
    if (!this.camera) return;
    const { x, y, scale } = this.camera;
    this.aim = null;
    this.move({ x: x + right / scale, y: y + down / scale, scale }, false);
  }

  press(event) {
    if (event.button !== 0) return;
    this.pointers.set(event.pointerId, event);
    this.dragged = this.pointers.size > 1 ? Infinity : 0;
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    this.pointers.set(event.pointerId, event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    this.dragged += apart(event, last);
    if (other) this.zoom(apart(event, other) / (apart(last, other) || 1), other);
    else if (this.dragged >= 8) this.pan(last.clientX - event.clientX, last.clientY - event.clientY);
  }

  key(event) {
    const action = {
      ArrowLeft: () => this.pan(-60, 0),
      ArrowRight: () => this.pan(60, 0),
      ArrowUp: () => this.pan(0, -60),
      ArrowDown: () => this.pan(0, 60),
      "+": () => this.zoom(1.4),
      "=": () => this.zoom(1.4),
      "-": () => this.zoom(0.7),
      0: () => this.showAll(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
