// An adventure on the workbench: the map and the key find each other, and edits redraw both.
import { offerEditor } from "./editor.js";
import { MapView } from "./map.js";
import { byId, on } from "./page.js";
import { patch } from "./patch.js";
import { post, request, toast, UNSURE } from "./requests.js";

const here = location.pathname;
const map = new MapView(byId("map"), ({ dataset }) => dataset.area && find(dataset.area));
let revision;
let floor = null;
let chosen = null;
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

offerEditor(here, { inTurn, edit });

addEventListener("keydown", (event) => {
  const asking = document.querySelector("dialog[open]");
  if (asking || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  byId(event.shiftKey ? "redo" : "undo").click();
});

load();
