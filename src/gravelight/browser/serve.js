// Starts textual-serve's terminal, fits it to the window, and does what `session.py` asks.

const REQUEST = 7770; // the escape code that carries a request, as in session.py
let client, terminal;

/** Run textual.js's start-up, and return the client that it makes and would keep to itself.
 * The client is left unconnected, and does not fit itself to the window. */
function clientMadeBy(startUp) {
  let made;
  const note = function (value) {
    made = Object.defineProperty(this, "websocket_url", { value });
    made.fit = made.connect = () => {};
  };
  Object.defineProperty(Object.prototype, "websocket_url", { set: note, configurable: true });
  startUp();
  delete Object.prototype.websocket_url;
  delete made.connect;
  return made;
}

const parts = [];
const requests = {
  size: () => client.sendSize(),
  colour(page, prose, key) {
    terminal.options.theme = { background: page };
    for (const [name, ink] of Object.entries({ page, prose, key })) {
      document.documentElement.style.setProperty(`--${name}`, ink);
    }
  },
  part(base64) {
    parts.push(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  },
  download(name) {
    const href = URL.createObjectURL(new Blob(parts.splice(0), { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

const startUp = window.onload;
window.onload = async () => {
  await document.fonts.load('1em "Roboto Mono"').catch(() => {}); // or another would be measured
  client = clientMadeBy(startUp);
  terminal = client.terminal;
  terminal.parser.registerOscHandler(REQUEST, (json) => {
    const [name, ...values] = JSON.parse(json);
    requests[name](...values);
    return true;
  });
  keepFitted(terminal, document.getElementById("terminal"));
  client.fitAddon.proposeDimensions = () => terminal; // the size at which the app starts
  await client.connect();
  client.socket.addEventListener("open", () => terminal.focus());
};
