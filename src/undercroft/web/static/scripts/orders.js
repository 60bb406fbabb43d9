// Turns a click or a form into an order for the table.
import { showHeard } from "./heard.js";
import { confirmed, fieldsOf, on } from "./page.js";
import { post, UNSURE } from "./requests.js";

const DOUBLE_CLICK_MS = 400;
const PATIENCE_MS = 8000;
let revision = 0;
let sending = Promise.resolve();
let choosing = false;

export const answering = (shown) => (revision = shown);

// Orders go in the order given. A second choice is dropped while the first is on its way.
export function give(order) {
  const choice = order.do === "choose" || order.do === "type";
  if (choice && choosing) return null;
  choosing ||= choice;
  const whole = choice ? { ...order, revision } : order;
  sending = sending.then(async () => {
    let reply = await post(location.pathname, whole, PATIENCE_MS);
    if (reply?.status === UNSURE) {
      const sure = confirm((await reply.json()).error);
      reply = sure && (await post(location.pathname, { ...whole, sure }, PATIENCE_MS));
    }
    if (choice) showHeard(reply ? await reply.json() : {});
    if (choice) choosing = false;
    return reply;
  });
  return sending;
}

// The table answers so fast that the second half of a double click would land on a new button.
export const isDoubleClick = (event) => event.detail === 2;

function valuesOf(form, submitter) {
  const values = {};
  for (const [name, text] of fieldsOf(form, submitter)) {
    const field = form.querySelector(`[name="${CSS.escape(name)}"]`);
    if (text === "" && "optional" in field.dataset) continue;
    if (name.endsWith("[]")) (values[name.slice(0, -2)] ??= []).push(text);
    else if ("part" in field.dataset) values[name] = `${values[name] ?? ""} ${text}`.trim();
    else values[name] = field.type === "number" ? Number(text) : text;
  }
  for (const option of form.querySelectorAll("option[data-with]:checked")) {
    Object.assign(values, JSON.parse(option.dataset.with));
  }
  return values;
}

on("click", "button[data-order]", (button, event) => {
  if (isDoubleClick(event) && !("repeats" in button.dataset)) return;
  if (confirmed(button)) give(JSON.parse(button.dataset.order));
});

on("submit", "form[data-order], form[data-ruling]", async (form, event) => {
  event.preventDefault();
  if (form.sent > event.timeStamp - DOUBLE_CLICK_MS && form.last === serial(form)) return;
  if (![form, ...form.querySelectorAll("option:checked")].every(confirmed)) {
    return "onChange" in form.dataset && form.reset();
  }
  [form.sent, form.last] = [event.timeStamp, serial(form)];
  let values = valuesOf(form, event.submitter);
  if ("asText" in form.dataset) values = { text: JSON.stringify(values) };
  const order = form.dataset.ruling
    ? { do: "rule", commands: [{ ...JSON.parse(form.dataset.ruling), ...values }] }
    : { ...JSON.parse(form.dataset.order), ...values };
  // Boxes are emptied at once, so that the next thing can be typed, and refilled if it is refused.
  const boxes = form.matches(".command, .narration") ? [...form.querySelectorAll("input")] : [];
  const typed = boxes.map((box) => box.value);
  for (const box of boxes) box.value = "";
  if (await give(order)) {
    if (boxes.length) form.last = null;
    if ("resets" in form.dataset && boxes.every((box) => !box.value)) form.reset();
  } else if (boxes.length) boxes.forEach((box, n) => (box.value ||= typed[n]));
  else if ("onChange" in form.dataset) form.reset();
});

const serial = (form) => String(new URLSearchParams(new FormData(form)));
