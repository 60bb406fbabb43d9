// An adventure on the workbench: the map and the key find each other, and edits redraw both.
import { MapView } from "./map.js";
import { byId, on } from "./page.js";
import { patch } from "./patch.js";
import { post, request, toast, whileBusy } from "./requests.js";

const here = location.pathname;
const map = new MapView(byId("map"), ({ dataset }) => dataset.area && find(dataset.area));
let revision;
let floor = null;
let chosen = null;

async function show(reply) {
  if (!reply) return false;
  const draft = await reply.json();
  revision = draft.revision;
  for (const name of ["key", "verdict", "floors"]) patch(byId(name), draft[name]);
  byId("title").textContent = draft.title;
  byId("undo").disabled = !draft.undo;
  byId("redo").disabled = !draft.redo;
  map.load(draft.map);
  if (draft.floor !== floor) map.showAll(false);
  floor = draft.floor;
  mark();
  if (draft.said) toast(draft.said);
  return true;
}

const load = async (number) => show(await request(`${here}?floor=${number ?? 0}`));

async function edit(change) {
  const done = await show(await post(`${here}?floor=${floor}`, { revision, ...change }));
  if (!done) await load(floor);
  return done;
}

function mark() {
  map.mark("chosen", (id) => id === chosen);
  for (const entry of byId("key").querySelectorAll("[data-on-floor]")) {
    entry.classList.toggle("chosen", entry.dataset.key === chosen);
  }
}

async function find(area, { scroll = true } = {}) {
  const entry = byId(`area-${area}`);
  if (!entry) return;
  chosen = area;
  if (Number(entry.dataset.onFloor) !== floor) await load(entry.dataset.onFloor);
  mark();
  map.bringIntoView(area);
  if (!scroll) return;
  entry.closest("details")?.setAttribute("open", "");
  entry.querySelector(".number").focus({ preventScroll: true });
  byId("key").scrollTo({ top: entry.offsetTop, behavior: "smooth" });
}

on("click", "#key", (key, { target }) => {
  const link = target.closest(".area-link");
  const entry = target.closest("[data-on-floor]");
  if (link) find(link.dataset.find);
  else if (entry) find(entry.dataset.key, { scroll: false });
});
on("click", "[data-floor]", (button) => load(button.dataset.floor));
on("click", "[data-edit]", (button, { detail }) => {
  if (detail < 2) whileBusy(button, () => edit(JSON.parse(button.dataset.edit)));
});

on("click", "[data-edits]", async ({ dataset: { edits: area } }) => {
  const reply = await request(`${here}/fields?${new URLSearchParams({ area })}`);
  if (!reply) return;
  byId("fields").innerHTML = await reply.text();
  byId("editor-title").textContent = area ? `Edit area ${area}` : "Edit the story";
  byId("editor").showModal();
});

on("submit", "#changes", (form, event) => {
  event.preventDefault();
  const { area, revision } = form.dataset;
  const fields = Object.fromEntries(new FormData(form));
  whileBusy(event.submitter ?? form, async () => {
    if (await edit({ do: "change", area, fields, revision })) byId("editor").close();
  });
});

addEventListener("keydown", (event) => {
  const typing = document.querySelector("dialog[open]");
  if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  byId(event.shiftKey ? "redo" : "undo").click();
});

load();
