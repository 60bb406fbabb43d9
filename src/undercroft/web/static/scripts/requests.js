// Talking to the server, and saying so when it goes wrong.

const ATTEMPTS = 3;
export const UNSURE = 428; // the server wants to be told that the user means it
let toastTimer;

export function toast(text) {
  const holder = document.getElementById("toast");
  // Nothing outside an open dialog can be seen or heard.
  (document.querySelector("dialog[open]") ?? document.body).append(holder);
  holder.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => holder.replaceChildren(), 4000 + 45 * text.length);
}

// Returns the reply, or null once the user has been told why there is none. Every attempt
// carries the same key, so the server acts once however many get through.
// `patience` is how many milliseconds to wait for each, if the reply should be quick.
export async function request(url, { patience, ...options } = {}) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "Idempotency-Key": key, Accept: "application/json", ...options.headers };
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const signal = patience && AbortSignal.timeout(patience);
    const reply = await fetch(url, { ...options, headers, signal }).catch(() => null);
    if (reply?.ok || reply?.status === UNSURE) return reply;
    if (reply) {
      const fault = await reply.json().catch(() => ({}));
      toast(fault.error ?? "Something went wrong. Undercroft’s terminal says more.");
      return null;
    }
    await new Promise((resume) => setTimeout(resume, 400 * attempt));
  }
  toast("Undercroft cannot be reached. Is it still running?");
  return null;
}

export function post(url, data, patience) {
  const headers = { "Content-Type": "application/json" };
  return request(url, { method: "POST", headers, body: JSON.stringify(data), patience });
}

// Marks a control as busy while `work` runs, and ignores it meanwhile.
export async function whileBusy(control, work) {
  if (control.ariaBusy === "true") return null;
  control.setAttribute("aria-busy", "true");
  try {
    return await work();
  } finally {
    control.removeAttribute("aria-busy");
  }
}

// Through a request, so that a refusal is a message and not a page or a broken file.
export async function download(url, options) {
  const reply = await request(url, options);
  if (!reply) return;
  const name = reply.headers.get("Content-Disposition").split("''")[1];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await reply.blob());
  link.download = decodeURIComponent(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const warnings = reply.headers.get("Undercroft-Warnings");
  if (warnings) toast(decodeURIComponent(warnings));
}
