// The socket down which a table sends its updates. It reconnects by itself.

const DISMISSED = 4001;
const CROWDED = 4002;

// Returns a function that tells the server what this page is looking at.
export function connect(onUpdate) {
  const offline = document.getElementById("offline");
  const url = `${location.origin.replace("http", "ws")}${location.pathname}/live${location.search}`;
  let socket;
  let looking = null;
  let failures = 0;

  const tell = () => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(looking));

  function open() {
    socket = new WebSocket(url);
    socket.onopen = () => looking && tell();
    socket.onmessage = ({ data }) => {
      failures = 0;
      offline.hidden = true;
      onUpdate(JSON.parse(data));
    };
    socket.onclose = async ({ code }) => {
      if (code === DISMISSED) return location.reload();
      offline.hidden = ++failures < 2 && code !== CROWDED;
      if (code === CROWDED) {
        offline.textContent = "This game is open in too many windows. Reload to play it here.";
        return;
      }
      // A refused socket looks like a lost one, but the page itself says which it is.
      const page = failures > 1 && (await fetch(location.pathname).catch(() => null));
      if (page && [400, 403].includes(page.status)) return location.reload();
      setTimeout(open, Math.min(3000, 150 * 2 ** failures));
    };
  }

  open();
  return (what) => {
    looking = what;
    tell();
  };
}
