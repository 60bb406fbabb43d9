// Typing a key. It is saved at each pause, and kept in the browser until it has been.
import { MapView } from "../map.js";
import { byId, on } from "../page.js";
import { patch } from "../patch.js";
import { post, request, toast } from "../requests.js";
import { keep, kept } from "../typing.js";
import { Paper } from "./paper.js";

const PAUSE_MS = 600;
const here = location.pathname;
const paper = new Paper(byId("text"), byId("gutter"));
const map = new MapView(byId("map"), ({ dataset }) => {
  const room = saved.rooms.find(([, id]) => id === dataset.area);
  if (room) goTo(room[0]);
});
let saved = null; // the server's last reply
let base = null; // the digest of the text that is being typed over
let queue = Promise.resolve();
let timer;

const inTurn = (work) => (queue = queue.catch(() => null).then(work));
const address = (floor = saved?.floor ?? 0) => `${here}?floor=${floor}`;
const unsaved = () => saved && paper.text !== saved.text;
const remember = () => keep(`key ${here}`, unsaved() ? { text: paper.text, base } : {});

// `sent` is what the page held when it asked. Anything typed since then is left alone.
async function show(reply, sent) {
  const shown = await reply?.json();
  if (!shown) return false;
  if (shown.copy) return leaveFor(shown.copy, sent);
  if (paper.text === sent) paper.text = shown.text;
  if (shown.text === sent || shown.text === paper.text) base = shown.base;
  if (saved && (shown.text !== saved.text || shown.mapped !== saved.mapped) && byId("report").textContent) {
    byId("report").textContent = "The adventure has changed since the bots last played it.";
  }
  if (shown.map !== saved?.map) map.load(shown.map);
  if (map.aim || shown.floor !== saved?.floor) map.showAll(false);
  saved = shown;
  for (const name of ["verdict", "remarks", "floors", "bestiary"]) patch(byId(name), shown[name]);
  byId("title").textContent = shown.title;
  document.title = `${shown.title} · Undercroft`;
  byId("undo").disabled = !shown.undo;
  byId("redo").disabled = !shown.redo;
  byId("fit").hidden = !shown.mapped;
  byId("besides").hidden = !shown.besides;
  if (!unsaved()) {
    paper.mark(shown.marks);
    byId("saving").textContent = "Saved";
  }
  if (shown.said) toast(shown.said);
  markRoom();
  return true;
}

// The key was changed elsewhere, so this text has become an adventure of its own.
function leaveFor(copy, sent) {
  keep(`key ${here}`, {});
  keep(`key ${copy}`, paper.text === sent ? {} : { text: paper.text });
  byId("text").readOnly = true;
  location.replace(`${copy}#copied`);
  return new Promise(() => {});
}

async function save() {
  if (!unsaved()) return true;
  const { text } = paper;
  const done = await show(await post(address(), { do: "type", text, base }), text);
  if (!done) byId("saving").textContent = "Not saved yet. It is kept in this browser.";
  remember();
  return done;
}

// Whatever has been typed is saved first.
const ask = (send) => inTurn(async () => {
  if (!(await save())) return;
  const { text } = paper;
  if (text === saved.text) await show(await send(), text);
});
const load = (floor) => ask(() => request(address(floor)));

const roomHere = () => saved?.rooms.findLast(([line]) => line <= paper.line);
const markRoom = () => map.mark("chosen", (id) => id === roomHere()?.[1]);

function view(name) {
  document.body.dataset.showing = name;
  for (const button of byId("views").children) button.ariaPressed = button.dataset.shows === name;
}

function goTo(line) {
  view("text");
  paper.goTo(line);
  follow();
}

function follow() {
  markRoom();
  const floor = roomHere()?.[2];
  if (floor && floor !== saved.floor && !unsaved()) load(floor);
}

on("input", "#text", () => {
  remember();
  byId("saving").textContent = unsaved() ? "Saving…" : "Saved";
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(save), PAUSE_MS);
});
on("click", "#text", follow);
on("keyup", "#text", (field, { key }) => /Arrow|Page/.test(key) && follow());
on("click", "[data-line]", ({ dataset }) => goTo(Number(dataset.line)));
on("click", "[data-adds]", ({ dataset }) => {
  if (dataset.after) goTo(paper.endOfParagraph(Number(dataset.after)));
  paper.add(dataset.adds);
});
on("click", "[data-shows]", ({ dataset }) => view(dataset.shows));
on("click", "[data-floor]", ({ dataset }) => load(dataset.floor));
on("click", "[data-do]", (button) => {
  ask(() => (button.disabled ? null : post(address(), { do: button.dataset.do })));
});
on("change", "#map-file", (field) => {
  const body = new FormData();
  body.set("file", field.files[0]);
  field.value = "";
  ask(() => request(`${here}/map`, { method: "POST", body }));
});

// What prints, plays or leaves waits until the last words are saved, and is then pressed again.
addEventListener("click", (event) => {
  const control = event.target.closest?.("[data-saves]");
  if (!control || !unsaved()) return;
  event.preventDefault();
  event.stopPropagation();
  inTurn(save).then((done) => done && control.click());
}, true);
addEventListener("focus", () => saved && load());
addEventListener("blur", () => inTurn(save));
addEventListener("pageshow", ({ persisted }) => persisted && load());

inTurn(async () => {
  if (!(await show(await request(address()), paper.text))) return;
  byId("text").readOnly = false;
  paper.rule();
  if (location.hash === "#copied") {
    history.replaceState(null, "", here);
    toast("The key had been changed elsewhere, so yours is now a copy. Both are in the library.");
  }
  const left = kept(`key ${here}`);
  if (left.text === undefined) return;
  [paper.text, base] = [left.text, left.text === saved.text ? base : (left.base ?? base)];
  await save();
  remember();
});
