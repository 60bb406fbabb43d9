// The journal and the chat: keeping the newest in sight, and reading it out.
import { byId } from "./page.js";

const journal = byId("journal");
const chat = byId("chat");
let lastRemark = null;
let unread = 0;
let held = false; // the reader has scrolled for themselves since the last news

export function announce(text) {
  const log = byId("announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (log.children.length > 20) log.firstChild.remove();
}

export function retell(html, fromTheTop) {
  journal.innerHTML = html;
  if (fromTheTop) {
    const opening = Object.assign(document.createElement("div"), { className: "told" });
    opening.append(...journal.childNodes);
    journal.append(opening);
  }
  held = false;
}

export function tell(html) {
  const told = Object.assign(document.createElement("div"), { className: "told", innerHTML: html });
  journal.append(told);
  const spoken = told.cloneNode(true);
  for (const roll of spoken.querySelectorAll(".roll")) roll.textContent = `(${roll.ariaLabel})`;
  announce(spoken.textContent);
  held = false;
}

// News that is too long to fit is shown from its start.
export function showNewest() {
  if (held) return;
  const newest = journal.querySelector(".told:last-child");
  journal.scrollTop = newest ? newest.offsetTop - 12 : journal.scrollHeight;
}

new ResizeObserver(showNewest).observe(journal);
for (const type of ["wheel", "pointerdown", "keydown"]) {
  journal.addEventListener(type, () => (held = true), { passive: true });
}

export function noticeChat() {
  const remarks = [...chat.children];
  const fresh = remarks.filter((remark) => Number(remark.dataset.key) > (lastRemark ?? Infinity));
  lastRemark = Number(remarks.at(-1)?.dataset.key ?? 0);
  for (const remark of fresh) announce(remark.textContent);
  unread = document.body.dataset.pane === "chat" ? 0 : unread + fresh.length;
  for (const badge of document.querySelectorAll(".unread")) badge.textContent = unread || "";
  chat.scrollTop = chat.scrollHeight;
}
