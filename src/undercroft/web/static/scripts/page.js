// What every page does: dialogs, forms and downloads, each asked for by an attribute.
import { download, request, toast, UNSURE, whileBusy } from "./requests.js";

export const byId = (id) => document.getElementById(id);

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const confirmed = (element) => !element.dataset.confirm || confirm(element.dataset.confirm);

export function fieldsOf(form, submitter) {
  const fields = new FormData(form);
  if (submitter?.name) fields.set(submitter.name, submitter.value);
  return fields;
}

on("click", "[data-opens]", (button) => byId(button.dataset.opens).showModal());
on("click", "[data-closes]", (button) => button.closest("dialog").close());
on("mousedown", "dialog:not(#editor)", (dialog, { target, offsetX, offsetY }) => {
  const outside = Math.min(offsetX, offsetY) < 0 || offsetX > dialog.offsetWidth;
  if (target === dialog && (outside || offsetY > dialog.offsetHeight)) dialog.close();
});
// The toast must not be left inside a dialog that may be redrawn.
document.addEventListener("close", () => document.body.append(byId("toast")), true);

on("change", "form[data-on-change]", (form) => form.requestSubmit());
on("change", "[data-submits]", (field) => field.form.requestSubmit());
on("change", "[data-hides]", (field) => (byId(field.dataset.hides).hidden = field.value !== ""));

// A button that `fills` a part of the page has its form answered there.
on("submit", "form", (form, event) => {
  const { submitter } = event;
  if (!submitter?.dataset.fills) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const [part, fields] = [byId(submitter.dataset.fills), fieldsOf(form, submitter)];
  const url = submitter.getAttribute("formaction") ?? form.getAttribute("action");
  whileBusy(form, async () => {
    part.textContent = submitter.dataset.meanwhile;
    const reply = await (form.method === "post"
      ? request(url, { method: "POST", body: fields })
      : request(`${url}?${new URLSearchParams(fields)}`));
    part.innerHTML = reply ? await reply.text() : "";
  });
});

// Bots take a few seconds over a new adventure.
async function showProgress(work) {
  const note = byId("progress").content.firstElementChild.cloneNode(true);
  let done = false;
  work.then(() => (done = true));
  const pause = () => Promise.race([work, new Promise((resume) => setTimeout(resume, 300))]);
  for (await pause(); !done; await pause()) {
    if (!note.isConnected) (document.querySelector("dialog[open]") ?? document.body).append(note);
    const share = await fetch("/progress").then((reply) => reply.json()).catch(() => 0);
    if (share > 0) note.querySelector("progress").value = share;
  }
  note.remove();
}

on("submit", "form[method=post]:not([data-download]), form[data-method]", (form, event) => {
  event.preventDefault();
  if (!confirmed(form)) return;
  const options = { method: form.dataset.method ?? "POST", body: fieldsOf(form, event.submitter) };
  whileBusy(form, async () => {
    const sending = request(form.getAttribute("action"), options);
    if ("progress" in form.dataset) showProgress(sending);
    let reply = await sending;
    if (reply?.status === UNSURE) {
      options.body.set("sure", "true");
      const sure = confirm((await reply.json()).error);
      reply = sure && (await request(form.getAttribute("action"), options));
    }
    if (!reply) return form.matches("[data-on-change]") && form.reset();
    form.dispatchEvent(new Event("saved"));
    const url = new URL((await reply.json()).url, location);
    const here = url.pathname === location.pathname && url.search === location.search;
    location.assign(url);
    if (here) location.reload();
    // The form stays busy while the next page loads, or a second click would act again.
    await new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
  });
});

on("click", "a[data-download]", (link, event) => {
  event.preventDefault();
  whileBusy(link, () => download(link.href));
});
on("submit", "form[data-download]", (form, event) => {
  event.preventDefault();
  const body = fieldsOf(form, event.submitter);
  whileBusy(event.submitter, () =>
    form.method === "post"
      ? download(form.action, { method: "POST", body })
      : download(`${form.action}?${new URLSearchParams(body)}`),
  );
});

on("click", "[data-copies]", (button) => {
  // The clipboard API is withheld from pages that come by plain HTTP.
  byId(button.dataset.copies).select();
  toast(document.execCommand("copy") ? "Copied." : "Copy it from the box.");
});

on("dragover", ".drop, [data-drops]", (zone, event) => {
  event.preventDefault();
  zone.classList.add("over");
});
on("dragleave", ".drop, [data-drops]", (zone) => zone.classList.remove("over"));
on("drop", ".drop, [data-drops]", (zone, event) => {
  zone.classList.remove("over");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const field = byId(zone.dataset.drops) ?? zone.querySelector("input");
  field.files = event.dataTransfer.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
});

// A pack's theme needs its pack.
on("change", "[name=theme], [name=pack]", ({ form, name }) => {
  const { theme } = form.elements;
  const needed = theme?.selectedOptions[0].dataset.ticks;
  const tick = needed && form.querySelector(`[name=pack][value="${CSS.escape(needed)}"]`);
  if (tick && name === "theme") tick.checked = true;
  else if (tick && !tick.checked) theme.value = "";
});

// A field that is wrong may be folded away, where the browser could not point at it.
addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

function showHouseRules() {
  for (const set of document.querySelectorAll("[data-for-rules]")) {
    set.hidden = set.disabled = set.dataset.forRules !== set.form.elements.rules.value;
  }
}
on("change", "[name=rules]", showHouseRules);
addEventListener("pageshow", showHouseRules);

// The rules that are chosen on the front page hold for preparing and for writing too.
on("click", ".welcome .doors > *", (door) => {
  const rules = door.closest(".welcome").querySelector("[name=rules]:checked").value;
  const attribute = door.matches("a") ? "href" : "action";
  const [path] = door.getAttribute(attribute).split("?");
  door.setAttribute(attribute, `${path}?${new URLSearchParams({ rules })}`);
});

// A campaign that exists has made some of the form's choices already. The form says so.
function heedCampaign({ form, list, value }) {
  const fold = (name) => name.trim().replace(/\s+/g, " ").toLowerCase().normalize();
  const known = [...list.options].find((option) => fold(option.value) === fold(value))?.dataset;
  const notice = form.querySelector("[data-campaign-says]");
  notice.hidden = !known;
  notice.textContent = known?.says ?? "";
  if (known && form.elements.rules) form.elements.rules.value = known.rules;
  for (const rules of form.querySelectorAll("[name=rules]")) rules.disabled = Boolean(known);
  form.elements.gather.disabled = Boolean(known && "hasParty" in known);
  form.elements.gather.checked &&= !form.elements.gather.disabled;
}
on("input", "[name=campaign][list]", heedCampaign);
addEventListener("pageshow", () => {
  document.querySelectorAll("[name=campaign][list]").forEach(heedCampaign);
});
