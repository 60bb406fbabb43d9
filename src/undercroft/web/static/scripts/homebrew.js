// A pack's page and the monster form: faults lead to their lines, and typing is not lost unawares.
import { byId, on } from "./page.js";
import { request, toast, whileBusy } from "./requests.js";
import { Typing } from "./typing.js";

const sources = [...document.querySelectorAll("[data-file]")];

for (const fault of document.querySelectorAll("[data-fault]")) {
  const source = sources.find(({ dataset }) => fault.textContent.startsWith(dataset.file));
  if (!source) continue;
  const line = Number(fault.textContent.match(/^[^:]*?, (?:line|row) (\d+)/)?.[1] ?? 1);
  const button = Object.assign(document.createElement("button"), { className: "plain" });
  button.textContent = "Show me";
  button.onclick = () => showLine(source, line);
  fault.append(" ", button);
}

function showLine(source, number) {
  const box = source.querySelector("textarea");
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  source.open = true;
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  box.scrollTop = (number - 4) * parseFloat(getComputedStyle(box).lineHeight);
  source.scrollIntoView();
}

// The server takes a file of any allowed size, but no field of over 1 MB.
on("formdata", "[data-source]", (form, { formData }) => {
  formData.set("text", new Blob([formData.get("text")]), "text");
});

// What is typed for one rule set is there under the others, wherever they ask the same thing.
if (byId("monster")) {
  const typing = new Typing("monster", byId("monster"));
  typing.restore();
  byId("monster").addEventListener("saved", () => typing.forget({ all: true }));
}

// A stat block is the whole monster, so it clears what it does not give. A typed name stays.
byId("paste")?.addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation();
  const form = event.target;
  whileBusy(form, async () => {
    const reply = await request(form.action, { method: "POST", body: new FormData(form) });
    if (!reply) return;
    const figures = await reply.json();
    for (const field of byId("monster").querySelectorAll("[name^='monster.']:not([type=hidden])")) {
      const key = field.name.slice("monster.".length);
      if (key !== "name" || figures.name) fill(field, figures[key]);
    }
    toast("The form is filled in. Look it over, and then try it or save it.");
  });
});

function fill(field, value) {
  if (field.type === "checkbox") {
    field.checked = value === undefined ? field.defaultChecked : value === true || [value].flat().includes(field.value);
  } else {
    const usual = field.querySelector("[selected]")?.value ?? "";
    field.value = [value ?? usual].flat().join("\n");
  }
  if (value !== undefined) field.closest("details")?.setAttribute("open", "");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// Enter would press the form's first button, which is the one that fights.
on("keydown", "#monster [name=pack]", (field, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  field.form.requestSubmit();
});

let saving = null;
on("submit", "form", (form) => (saving = form));
on("input", "form", () => (saving = null));
addEventListener("beforeunload", (event) => {
  const boxes = sources.map((source) => source.querySelector("textarea"));
  if (boxes.some((box) => box.value !== box.defaultValue && box.form !== saving)) {
    event.preventDefault();
  }
});
