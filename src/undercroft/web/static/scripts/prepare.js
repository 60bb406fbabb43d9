// An adventure on the workbench: the map and the key find each other, and edits redraw both.
import { MapView } from "./map.js";
import { byId, on } from "./page.js";
import { patch } from "./patch.js";
import { post, request, toast, UNSURE, whileBusy } from "./requests.js";
import { Typing } from "./typing.js";

const here = location.pathname;
const map = new MapView(byId("map"), ({ dataset }) => dataset.area && find(dataset.area));
let revision;
let floor = null;
let chosen = null;
let typing = null;
let queue = Promise.resolve();

// Requests go one at a time, in the order of the clicks, so that none is lost or overtaken.
function inTurn(work) {
  const mine = queue.then(work).finally(() => {
    if (queue === settled) document.body.classList.remove("working");
  });
  const settled = (queue = mine.catch(() => null));
  document.body.classList.add("working");
  return mine;
}

async function show(reply) {
  if (!reply) return false;
  const draft = await reply.json();
  if (draft.revision !== revision || draft.leftovers) patch(byId("leftovers"), draft.leftovers);
  revision = draft.revision;
  const report = byId("report").querySelector("[data-revision]");
  if (report && report.dataset.revision !== revision) {
    byId("report").textContent = "The adventure has changed since the bots last played it.";
  }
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

const fetchPanels = async (number) => show(await request(`${here}?floor=${number ?? 0}`));
const load = (number) => inTurn(() => fetchPanels(number ?? floor));

async function edit(change) {
  const url = `${here}?floor=${floor ?? 0}`;
  let reply = await post(url, change);
  while (reply?.status === UNSURE) {
    const { error: question } = await reply.json();
    reply = confirm(question) && (await post(url, { ...change, agreed: question }));
  }
  const done = await show(reply);
  if (!done) await fetchPanels(floor);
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
on("click", "[data-edit]", (button) => {
  const change = JSON.parse(button.dataset.edit);
  // By its turn, there may be nothing left to undo.
  inTurn(() => button.disabled || edit(change));
});
on("click", "[data-opens=playtest]", () => load());
addEventListener("focus", () => floor && load());

on("click", "[data-edits]", ({ dataset }) => inTurn(() => openEditor(dataset.edits)));
on("click", "#discard", () => typing.forget());

// It opens with whatever was typed there and not saved, in this tab or another.
async function openEditor(area) {
  const reply = await request(`${here}/fields?${new URLSearchParams({ area })}`);
  if (!reply) return;
  byId("fields").innerHTML = await reply.text();
  byId("editor-title").textContent = area ? `Edit area ${area}` : "Edit the story";
  typing = new Typing(`${here} ${byId("changes").dataset.seed} ${area}`, byId("changes"));
  const { restored, clashes, strays } = typing.restore();
  byId("unsaved").hidden = !restored;
  byId("strays").hidden = !strays.length;
  byId("strays").querySelector("textarea").value = strays.join("\n\n");
  for (const [field, saved] of clashes) {
    const textContent = `Changed elsewhere to: ${saved || "nothing"}`;
    field.after(Object.assign(document.createElement("small"), { className: "clash", textContent }));
  }
  if (!byId("editor").open) byId("editor").showModal();
}

on("submit", "#changes", (form, event) => {
  event.preventDefault();
  const [{ area }, sent] = [form.dataset, typing];
  const save = async () => {
    if (!(await edit({ do: "change", area, ...sent.changes() }))) return openEditor(area);
    sent.forget();
    byId("editor").close();
  };
  whileBusy(event.submitter ?? form, () => inTurn(save));
});

addEventListener("keydown", (event) => {
  const asking = document.querySelector("dialog[open]");
  if (asking || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  byId(event.shiftKey ? "redo" : "undo").click();
});

load();
