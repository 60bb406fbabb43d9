// The drawing page: each step goes to the server in turn, and its answer redraws the page.
import { offerEditor } from "../editor.js";
import { byId, on } from "../page.js";
import { patch } from "../patch.js";
import { post, request, toast, UNSURE } from "../requests.js";
import { Board } from "./board.js";
import { shifted } from "./cells.js";
import { makeTools, moving } from "./tools.js";

const here = location.pathname;
const adventure = here.replace(/\/draw$/, "");
let revision;
let floor = 0;
let queue = Promise.resolve();
let waiting = 0;

const tell = (text) => (byId("readout").textContent = text);
const toolName = () => byId("tools").querySelector(":checked").value;
const board = new Board(byId("map"), { tool: () => tools[toolName()], tell, nudge });
const tools = makeTools(board, { send, choose, tell, floor: () => floor });
const query = (values) => new URLSearchParams({ floor, chosen: board.chosen, ...values });

function inTurn(work) {
  document.body.dataset.waiting = ++waiting;
  queue = queue
    .then(work)
    .catch(reportError)
    .then(() => (document.body.dataset.waiting = --waiting));
  return queue;
}

async function show(reply) {
  if (!reply) return;
  const shown = await reply.json();
  const first = revision === undefined;
  revision = shown.revision;
  for (const name of ["panel", "verdict", "floors"]) patch(byId(name), shown[name]);
  document.querySelector("h1").textContent = shown.title;
  byId("undo").disabled = !shown.undo;
  byId("redo").disabled = !shown.redo;
  board.chosen = shown.chosen;
  board.show(shown.map, shown.plan);
  if (shown.floor !== floor) board.showAll(false);
  board.aim = null; // or the map would jump when a phone's keyboard comes up
  floor = shown.floor;
  if (first && shown.plan.length === 1) useTool("room");
  if (shown.said) toast(shown.said);
}

const load = async (values) => show(await request(`${here}?${query(values)}`));

async function take(step) {
  const url = `${here}?${query()}`;
  let reply = step && (await post(url, { revision, step }));
  if (reply?.status === UNSURE) {
    const sure = confirm((await reply.json()).error);
    reply = sure && (await post(url, { revision, step, sure }));
  }
  board.sent = "";
  await (reply ? show(reply) : load());
  return Boolean(reply);
}

function send(step) {
  inTurn(() => take(step));
}

function choose(chosen) {
  inTurn(async () => {
    if (chosen && !board.plan.some(({ id }) => id === chosen)) return load({ chosen });
    board.chosen = chosen;
    board.draw();
    const reply = await request(`${here}/chosen?${query()}`);
    if (reply) patch(byId("panel"), await reply.text());
  });
}

function nudge(by) {
  inTurn(async () => {
    const thing = board.selected();
    const from = thing?.cells[thing.cells.length >> 1];
    const step = thing && moving(thing, from, shifted(from, by));
    if (!step) return tell("Select a room, a corridor or furniture to move");
    if ((await take(step)) && board.cursor) board.step(by);
  });
}

function useTool(name) {
  byId("tools").querySelector(`[value=${name}]`).checked = true;
  for (const part of byId("options").children) part.hidden = part.dataset.tool !== name;
  byId("options").parentElement.scrollTop = 0;
  tools[name].reset?.();
  board.cancel();
}

offerEditor(adventure, {
  inTurn,
  async edit(change) {
    const reply = await post(adventure, change);
    await load();
    return Boolean(reply);
  },
});
addEventListener("focus", () => revision && !board.gesture && inTurn(() => load()));

on("change", "[name=tool]", ({ value }) => useTool(value));
on("click", "[data-floor]", ({ dataset }) => inTurn(() => load({ floor: dataset.floor, chosen: "" })));
on("click", "button[data-step]", ({ dataset }, { detail }) => {
  const step = JSON.parse(dataset.step);
  if (detail < 2 || typeof step === "string") send(step);
});
on("click", "[data-chooses]", ({ dataset }) => {
  useTool("select");
  choose(dataset.chooses);
  inTurn(() => {
    if (board.selected()) board.reveal(board.selected().cells[0]);
    byId("panel").parentElement.focus();
  });
});
on("submit", "form[data-step]", (form, event) => {
  event.preventDefault();
  send({ ...JSON.parse(form.dataset.step), ...Object.fromEntries(new FormData(form)) });
});
on("submit", "#size", ({ dataset, elements }, event) => {
  event.preventDefault();
  const corner = [Number(dataset.left), Number(dataset.top)];
  const far = shifted(corner, [elements.across.value - 1, elements.down.value - 1]);
  send({ do: "resize", area: dataset.area, box: [...corner, ...far] });
});
on("input", "#glyph-filter", ({ value }) => {
  const pieces = [...document.querySelectorAll("[name=glyph]")];
  const found = pieces.filter((piece) => piece.value.includes(value.trim().toLowerCase()));
  for (const piece of pieces) piece.parentElement.hidden = !found.includes(piece);
  if (found.length && !found.some((piece) => piece.checked)) found[0].checked = true;
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (document.querySelector("dialog[open]") || target.matches("select, input:not([type=radio])")) return;
  const tool = Object.keys(tools)[key - 1];
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() !== "z") return;
    byId(event.shiftKey ? "redo" : "undo").click();
  } else if (tool) useTool(tool);
  else if (key === "Delete" || key === "Backspace") byId("delete")?.click();
  else if (key === "Escape" && board.gesture) board.cancel();
  else if (key === "Escape") {
    useTool(toolName());
    choose("");
  } else return;
  event.preventDefault();
});

useTool("select");
inTurn(() => load());
