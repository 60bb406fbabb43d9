// What is typed into a form is kept in the browser until it is saved or discarded.

const isTick = (field) => field.type === "checkbox";
const keyOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (isTick(field) ? field.checked : field.value);

// A browser may refuse storage. A form then works as any other.
export function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? {};
  } catch {
    return {};
  }
}

export function keep(name, values) {
  try {
    if (Object.keys(values).length) localStorage.setItem(name, JSON.stringify(values));
    else localStorage.removeItem(name);
  } catch {}
}

export class Typing {
  constructor(name, form) {
    this.name = `typed ${name}`;
    const fields = [...form.elements].filter((field) => field.name && field.type !== "hidden");
    this.fields = new Map(fields.map((field) => [keyOf(field), field]));
    this.shown = new Map(fields.map((field) => [keyOf(field), valueOf(field)]));
    this.seen = new Set(); // another tab may keep more under the same name, which is its own
    form.addEventListener("input", ({ target }) => this.keep(target));
  }

  // Returns how many fields were refilled, those whose saved value has changed since the typing,
  // and any text whose field is no longer in the form.
  restore() {
    const found = { restored: 0, clashes: [], strays: [] };
    for (const [key, { value, shown, prose }] of Object.entries(kept(this.name))) {
      const field = this.fields.get(key);
      this.seen.add(key);
      if (!field || (field.options && ![...field.options].some((one) => one.value === value))) {
        if (prose && value) found.strays.push(value);
      } else if (value !== valueOf(field)) {
        if (shown !== valueOf(field)) found.clashes.push([field, valueOf(field)]);
        field[isTick(field) ? "checked" : "value"] = value;
        field.closest("details")?.setAttribute("open", "");
        found.restored++;
      }
    }
    return found;
  }

  // The fields that differ from what the server sent, and what it sent for each.
  changes() {
    const [fields, shown] = [{}, {}];
    for (const [key, field] of this.fields) {
      if (valueOf(field) === this.shown.get(key)) continue;
      [fields[key], shown[key]] = [valueOf(field), this.shown.get(key)];
    }
    return { fields, shown };
  }

  keep(field) {
    const [key, all] = [keyOf(field), kept(this.name)];
    const prose = ["text", "textarea"].includes(field.type);
    all[key] = { value: valueOf(field), shown: this.shown.get(key), prose };
    if (all[key].value === all[key].shown) delete all[key];
    this.seen.add(key);
    keep(this.name, all);
  }

  forget({ all = false } = {}) {
    const mine = (key, value) => {
      const field = this.fields.get(key);
      return all || (this.seen.has(key) && (!field || field.options || valueOf(field) === value));
    };
    const others = Object.entries(kept(this.name)).filter(([key, { value }]) => !mine(key, value));
    keep(this.name, Object.fromEntries(others));
  }
}
