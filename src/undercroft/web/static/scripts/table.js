// The play page. The server sends each panel as HTML; this puts them in place and works the map.
import { setOutCounters, setOutParty } from "./counters.js";
import { forgetHeard } from "./heard.js";
import {
  announce,
  noticeChat,
  retell,
  showNewest,
  stopHolding,
  tell,
  turnToQuestion,
} from "./journal.js";
import { connect } from "./live.js";
import { MapView } from "./map.js";
import { answering, give, isDoubleClick } from "./orders.js";
import { byId, on } from "./page.js";
import { patch } from "./patch.js";
import { toast } from "./requests.js";

const YOUR_TURN = "▶ Your turn · ";
const { body } = document;
const choices = byId("choices");
const map = new MapView(byId("map"), pick);
const look = connect(update);
const arrival = location.hash;
let now = null;
let reading = null; // the area that a referee has picked out
let onOtherFloor = false;

history.replaceState(null, "", location.pathname);

function update(news) {
  if (news.referee !== body.dataset.referee) {
    location.hash = "new";
    return location.reload();
  }
  const [before, panels] = [now, news.panels ?? {}];
  const focused = choices.contains(document.activeElement) && document.activeElement;
  const asked = choices.querySelector(".question")?.textContent;
  const health = healthOfFighters();
  now = news;
  answering(news.revision);
  forgetHeard(news.revision);
  for (const [name, html] of Object.entries(panels)) {
    if (name === "map") map.load(html);
    else patch(byId(name), html);
  }
  for (const card of byId("party").querySelectorAll(`[data-holder="${news.member}"]`)) {
    card.classList.add("mine");
    card.querySelector(".player").textContent = "you";
  }
  for (const [fighter, left] of healthOfFighters()) {
    const card = byId("party").querySelector(`[data-fighter="${CSS.escape(fighter)}"]`);
    card.classList.toggle("struck", left < health.get(fighter));
  }
  body.classList.toggle("hosted", news.hosted);
  body.classList.toggle("fighting", news.fighting);
  body.classList.toggle("to-act", Boolean(choices.querySelector("[data-order]")));
  beckon(news.ideas > 0 || (news.hosted && body.matches(".fighting.to-act, :has(.urgent)")));
  if (byId("ideas")) byId("ideas").textContent = news.ideas || "";
  if (news.ideas > (before?.ideas ?? 0)) announce("A player has an idea for you to rule on.");
  body.dataset.revision = news.revision;

  if ("journal" in news) retell(news.journal, news.revision === 0);
  if (news.told) tell(news.told);
  if ("chat" in panels) noticeChat();
  if ("choices" in panels) {
    if (news.revision !== before?.revision) {
      for (const menu of choices.querySelectorAll(".folded > [open]")) menu.open = false;
    }
    numberChoices();
    const question = choices.querySelector(".question")?.textContent;
    if (before && question && question !== asked) {
      announce(question);
      if (!news.told && choices.querySelector(".urgent")) turnToQuestion();
    }
    // Whatever now lies under the focus is not what was chosen, so it goes back to the top.
    const stays = focused && focused.isConnected && focused.matches("input, summary");
    if (focused && !stays) choices.focus({ preventScroll: true });
  }
  showNewest();
  showMap(before, "map" in panels);
  if (!before) arrive();
}

// A player whose phone is on the table, or who is in another tab, learns that the rest are waiting.
function beckon(awaited) {
  const already = document.title.startsWith(YOUR_TURN);
  if (awaited && !already && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  document.title = (awaited ? YOUR_TURN : "") + document.title.replace(YOUR_TURN, "");
}

function healthOfFighters() {
  const bars = [...byId("party").querySelectorAll(".meter:first-child rect")];
  const owner = (bar) => bar.closest(".fighter").dataset.fighter;
  return new Map(bars.map((bar) => [owner(bar), parseFloat(bar.getAttribute("width"))]));
}

// The server reads a typed number in this same order.
function numberChoices() {
  const numbered = new Set();
  for (const choice of choices.querySelectorAll("[data-option]")) {
    if (numbered.has(choice.dataset.option)) continue;
    choice.dataset.number = numbered.add(choice.dataset.option).size;
  }
}

function arrive() {
  if (arrival === "#table") byId("table").showModal();
  else if (arrival !== "#new" && now.revision > 0 && !choices.querySelector(".finis, .claims")) {
    // A page that is only reloaded has not been away.
    const [{ type }] = performance.getEntriesByType("navigation");
    if (type === "navigate" && now.area) byId("recap").showModal();
  }
}

function showMap(before, redrawn) {
  const moved = now.area !== before?.area || now.fighting !== before?.fighting;
  if (moved && (reading || onOtherFloor)) {
    [reading, onOtherFloor] = [null, false];
    look({});
  }
  if (now.revealed) {
    const room = byId("room").querySelector("[data-room]").dataset.room;
    map.mark("unrevealed", (id) => !now.revealed.includes(id));
    map.mark("here", (id) => id === now.area);
    map.mark("chosen", (id) => id === room && id !== now.area);
  }
  if (moved || (redrawn && (map.aim || onOtherFloor))) {
    if (now.fighting && map.area(now.area)) map.closeIn(now.area);
    else if (now.revealed) map.showAll();
    else map.follow(now.area);
  }
  showCounters();
}

function showCounters() {
  if (now?.revealed) setOutParty(map, now.area ? [now.area, ...now.waiting] : []);
  const cards = document.querySelectorAll(".battle .fighter:not(.dead, [data-away])");
  setOutCounters(map, now?.fighting && now.area, [...cards]);
}

function pick(target, point, event) {
  if (isDoubleClick(event)) return;
  stopHolding();
  const area = target.dataset.area;
  if (now.revealed) {
    if (area) read(area);
  } else if (area && area !== now.area) goTo(area);
  else if (!area) takeExit(target.dataset.exit ?? exitNear(point));
}

// The question mark beyond a door is as good as the door.
function exitNear({ x, y }) {
  const far = ({ cx, cy }) => Math.hypot(cx.baseVal.value - x, cy.baseVal.value - y);
  const exits = [...map.holder.querySelectorAll("[data-exit]")].filter((exit) => far(exit) < 170);
  return exits.sort((a, b) => far(a) - far(b))[0]?.dataset.exit;
}

function takeExit(exit) {
  if (!exit) return;
  const way = choices.querySelector(`[data-way="${CSS.escape(exit)}"]`);
  const button = way?.querySelector("[data-leads-to]");
  if (button) return button.click();
  if (!way) return toast("You cannot go that way just now.");
  showPane("story");
  way.querySelector("button")?.focus();
  toast("That way is shut. You will have to get it open.");
}

function goTo(area) {
  const step = choices.querySelector(`[data-leads-to="${CSS.escape(area)}"]`);
  if (step) step.click();
  else if (choices.querySelector("[data-option=travel]")) {
    give({ do: "choose", option: "travel", text: area });
  } else if (now.referee !== "paper") toast("You cannot go there just now.");
}

function read(area) {
  reading = area;
  look({ area });
  map.bringIntoView(area);
}

function showPane(pane) {
  body.dataset.pane = pane;
  for (const button of document.querySelectorAll("button[data-pane]")) {
    button.setAttribute("aria-pressed", button.dataset.pane === pane);
  }
  stopHolding();
  showNewest();
  noticeChat();
  showCounters();
}

function light(exit) {
  for (const part of document.querySelectorAll("[data-way], [data-exit]")) {
    part.classList.toggle("lit", (part.dataset.way ?? part.dataset.exit) === exit);
  }
}

on("click", "button[data-pane]", (button) => showPane(button.dataset.pane));
on("submit", ".book form", stopHolding);
on("click", "#choices button", stopHolding);
choices.addEventListener(
  "toggle",
  ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }),
  true,
);
on("click", "[data-go]", (button) => goTo(button.dataset.go));
on("click", "[data-find]", (button) => {
  button.closest("dialog")?.close();
  read(button.dataset.find);
});
on("click", "[data-floor]", (button) => {
  onOtherFloor = true;
  look({ floor: Number(button.dataset.floor), area: reading });
});
for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const part = target.closest?.("[data-way], [data-exit]");
    light(part ? (part.dataset.way ?? part.dataset.exit) : null);
  });
}
// Typing while the choices have the focus goes to the command box.
choices.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (/^\w$/.test(key) && !(ctrlKey || metaKey || altKey || target.matches("input"))) {
    (choices.querySelector(".answer input") ?? byId("command").elements.text).focus();
  }
});
