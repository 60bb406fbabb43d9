// The socket down which a table sends its updates. It notices when it is dead, and reconnects.

const DISMISSED = 4001;
const CROWDED = 4002;
const HEARTBEAT = "?";
const BEAT_MS = 3000;
const PATIENCE_MS = 6000;

// Returns a function that tells the server what this page is looking at.
export function connect(onUpdate) {
  const offline = document.getElementById("offline");
  const url = `${location.origin.replace("http", "ws")}${location.pathname}/live${location.search}`;
  let socket = null;
  let silence = null; // runs out if the server owes an answer and gives none
  let looking = null;
  let failures = 0;

  const send = (text) => socket?.readyState === WebSocket.OPEN && socket.send(text);
  const tell = () => send(JSON.stringify(looking));

  function expectAnswer() {
    silence ??= setTimeout(() => {
      failures = Math.max(failures, 1);
      lost();
    }, PATIENCE_MS);
  }

  function heard() {
    clearTimeout(silence);
    silence = null;
  }

  function beat() {
    if (!socket) return;
    send(HEARTBEAT);
    expectAnswer();
  }

  // A dead socket can take minutes to report that it has closed, so it is not waited for.
  function hangUp() {
    heard();
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function open() {
    socket = new WebSocket(url);
    expectAnswer();
    socket.onopen = () => looking && tell();
    socket.onclose = ({ code }) => lost(code);
    socket.onmessage = ({ data }) => {
      heard();
      failures = 0;
      offline.hidden = true;
      if (data === HEARTBEAT) return;
      const news = JSON.parse(data);
      if (news.moved || news.farewell) hangUp();
      if (news.moved) moveTo(news.moved);
      else if (news.farewell) seeOff(...news.farewell);
      else onUpdate(news);
    };
  }

  async function lost(code) {
    hangUp();
    if (code === DISMISSED) return location.reload();
    offline.hidden = ++failures < 2 && code !== CROWDED;
    if (code === CROWDED) {
      offline.textContent = "This game is open in too many windows. Reload to play it here.";
      return;
    }
    // A refused socket looks like a lost one, but the page itself says which it is.
    const options = { signal: AbortSignal.timeout(BEAT_MS) };
    const page = failures > 1 && (await fetch(location.href, options).catch(() => null));
    if (page && (page.redirected || [400, 403].includes(page.status))) return location.reload();
    setTimeout(open, Math.min(BEAT_MS, 150 * 2 ** failures));
  }

  open();
  setInterval(beat, BEAT_MS);
  document.addEventListener("visibilitychange", beat);
  return (what) => {
    looking = what;
    tell();
  };
}

// The page whose button moved the table is on its way there already.
function moveTo(path) {
  if (document.querySelector(".finis [aria-busy=true]")) return;
  location.replace(`${path}${location.search}#new`);
}

function seeOff(heading, message) {
  const text = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const page = Object.assign(document.createElement("main"), { className: "farewell sheet" });
  page.append(text("h1", heading), text("p", message));
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  for (const part of document.body.children) part.hidden = true;
  document.body.className = "";
  document.body.append(page);
}
