// The journal and the chat: keeping the newest in sight, and reading it out.
import { byId } from "./page.js";

const journal = byId("journal");
const pages = byId("pages");
const onward = byId("onward");
const chat = byId("chat");
let lastRemark = null;
let unread = 0;
let held = false; // the reader has scrolled for themselves since the last news
let asking = false; // a question has come with no news, as in a menu of several steps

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
  held = asking = false;
}

export function tell(html) {
  const told = Object.assign(document.createElement("div"), { className: "told", innerHTML: html });
  journal.append(told);
  asking = false;
  const spoken = told.cloneNode(true);
  for (const roll of spoken.querySelectorAll(".roll")) roll.textContent = `(${roll.ariaLabel})`;
  announce(spoken.textContent);
  // Someone who is reading back is left in peace.
  held &&= told.offsetTop > pages.scrollTop + pages.clientHeight + 40;
}

// The choices follow the news. If both will not fit, the news is shown from its start.
export function showNewest() {
  if (held) return;
  const newest = journal.querySelector(".told:last-child");
  const place = [...journal.querySelectorAll(".place")].at(-1);
  const start = newest ?? (place?.offsetTop > journal.offsetHeight - 400 ? place : null);
  let top = start ? start.offsetTop - 12 : journal.offsetHeight - pages.clientHeight / 3;
  if (asking) top = journal.offsetHeight;
  pages.scrollTop = document.body.dataset.pane === "chat" ? 0 : top;
}

export function turnToQuestion() {
  asking = true;
}

export function stopHolding() {
  held = false;
}

new ResizeObserver(showNewest).observe(pages);
for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  pages.addEventListener(type, () => (held = true), { passive: true });
}
new IntersectionObserver(
  (seen) => (onward.hidden = seen.at(-1).isIntersecting || !byId("choices").offsetHeight),
  { root: pages, rootMargin: "0px 0px 24px 0px" },
).observe(byId("pages-end"));
onward.addEventListener("click", () => {
  held = true;
  pages.scrollBy({ top: pages.clientHeight - 60, behavior: "smooth" });
  byId("choices").focus({ preventScroll: true });
});

export function noticeChat() {
  const remarks = [...chat.children];
  const fresh = remarks.filter((remark) => Number(remark.dataset.key) > (lastRemark ?? Infinity));
  lastRemark = Number(remarks.at(-1)?.dataset.key ?? 0);
  for (const remark of fresh) announce(remark.textContent);
  unread = document.body.dataset.pane === "chat" ? 0 : unread + fresh.length;
  for (const badge of document.querySelectorAll(".unread")) badge.textContent = unread || "";
  chat.scrollTop = chat.scrollHeight;
}
