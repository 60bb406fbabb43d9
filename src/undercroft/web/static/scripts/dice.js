// Rolls without leaving the page.
import { byId, on } from "./page.js";
import { request, whileBusy } from "./requests.js";

const form = byId("throw");

on("click", "[data-rolls]", (button) => {
  form.elements.roll.value = button.dataset.rolls;
  form.requestSubmit();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(form, async () => {
    const reply = await request(`/dice?${new URLSearchParams(new FormData(form))}`);
    if (!reply) return;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const id of ["tray", "odds"]) byId(id).innerHTML = page.getElementById(id).innerHTML;
  });
});
