// Starts the app, and gives it the page: see `Page` in page.py.

const edition = JSON.parse(document.body.dataset.edition);
const LONGEST_HOLD = 500; // milliseconds that the screen waits for storage
const MOST_TOLD = 300; // paragraphs that are kept for a screen reader
const CANNOT_RUN = "This browser cannot run the story. It needs a recent Chrome, Edge, Firefox or Safari, with WebAssembly turned on.";
const NOT_STORED = "This browser is not storing your saves, so they will be lost when this tab closes. To keep one, press l for Load, and e to export it.";
const ELSEWHERE = "This story has been opened in another tab, which now has its saves.";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const isStopped = () => document.body.dataset.state === "stopped";

function stop(words, button) {
  if (isStopped()) return;
  document.body.dataset.state = "stopped";
  element("status").textContent = words;
  Object.assign(element("again"), { textContent: button, hidden: !button, onclick: () => location.reload() });
  element("again").focus();
}

async function reach(stage, words) {
  if (isStopped()) return;
  element("progress").value = stage;
  element("status").textContent = words;
  // So that it is painted before Python takes the thread. A hidden tab has no frames to wait for.
  if (!document.hidden) await Promise.race([new Promise(requestAnimationFrame), pause(50)]).then(() => pause(0));
}

const store = new SavesStore(edition.storage, () => {
  // A tab that has answers which were never stored stays open, so that they can be exported.
  const wasSound = element("warning").hidden;
  if (store.fault instanceof OpenElsewhere && wasSound) return stop(ELSEWHERE, "Play here instead");
  Object.assign(element("warning"), { hidden: !store.fault, textContent: store.fault ? NOT_STORED : "" });
});

function paragraphs(json) {
  return JSON.parse(json).map((text) => Object.assign(document.createElement("p"), { textContent: text }));
}

function pageFor(terminal, tellApp) {
  let unshown = "";
  let shown = Promise.resolve();

  // Nothing is drawn until what led to it is stored, so a reload finds all that was seen.
  function show() {
    const [text, stored] = [unshown, store.flush()];
    const held = store.writing && !store.fault ? Promise.race([stored, pause(LONGEST_HOLD)]) : null;
    unshown = "";
    shown = shown.then(() => held).then(() => terminal.write(text));
  }

  return {
    write(text) {
      if (!unshown) queueMicrotask(show);
      unshown += text;
    },
    ready() {
      shown.then(() => terminal.write("", () => {
        if (isStopped()) return;
        document.body.dataset.state = "playing";
        terminal.focus();
      }));
    },
    closed(lastWords) {
      const told = () => `The game has closed.${store.fault ? " This browser did not store its saves." : ""}`;
      store.flush().then(() => stop(lastWords || told(), "Open it again"));
    },
    ask_if_stored() {
      store.flush().then(() => tellApp("take_stored", !store.fault));
    },
    download(name, content) {
      const href = URL.createObjectURL(new Blob([content.toJs()], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    choose_file: () => element("chooser").click(),
    copy: (text) => void navigator.clipboard?.writeText(text).catch(() => {}),
    set_typing: (isSo) => offerKeyboard(terminal, (isTyping = isSo)),
    set_colours(json) {
      const inks = JSON.parse(json);
      for (const name in inks) document.documentElement.style.setProperty(`--${name}`, inks[name]);
      terminal.options.theme = { background: inks.page, foreground: inks.prose };
    },
    read_out(told, asked) {
      element("told").append(...paragraphs(told));
      while (element("told").childElementCount > MOST_TOLD) element("told").firstChild.remove();
      element("asked").replaceChildren(...paragraphs(asked));
    },
  };
}

function takeFiles(python, tellApp) {
  async function take(file, wasAskedFor) {
    if (!file || isStopped()) return;
    const path = `/tmp/${file.name.replaceAll("/", "-")}`;
    python.FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
    element("chooser").value = "";
    tellApp("take_file", path, wasAskedFor);
  }
  element("chooser").onchange = (event) => take(event.target.files[0], true);
  window.ondragover = (event) => event.preventDefault();
  window.ondrop = (event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0], false);
  };
}

/** Return a function that runs the app's event loop, now and again whenever it is due. */
function turner(app) {
  const { port1, port2 } = new MessageChannel(); // a timer may take 4 ms, or a second if hidden
  let timer;
  function turn() {
    clearTimeout(timer);
    const seconds = isStopped() ? undefined : app.turn();
    if (seconds === 0) port2.postMessage(null);
    else if (seconds !== undefined) timer = setTimeout(turn, Math.ceil(seconds * 1000));
  }
  port1.onmessage = turn;
  return turn;
}

async function play() {
  await reach(1, "Starting…");
  if (!element("end")) return stop("This file is incomplete. Download it again.");
  const starting = startPython(edition.lock);
  const [python, files, terminal] = await Promise.all([
    starting,
    unpacked("files").arrayBuffer(),
    Promise.all(["xterm.mjs", "unicode.mjs"].map(packedModule)).then((each) => openTerminal(...each)),
    store.open(),
  ]);
  await reach(3, "Opening the library…");
  writeFiles(python.FS, files);
  python.runPython("import sys; sys.path.insert(0, '/app')");
  store.restore(python.FS);
  const seed = new URLSearchParams(location.hash.slice(1)).get("seed") ?? "";
  const { PageApp } = python.pyimport("gravelight.browser.in_page.app");
  const app = PageApp(pageFor(terminal, tellApp), edition.isWholeGame, seed);
  const turn = turner(app);
  function tellApp(method, ...values) {
    if (isStopped()) return;
    app[method](...values);
    turn();
  }
  element("progress").value = 4;
  terminal.onData((data) => tellApp("take_keys", data));
  terminal.onResize(({ cols, rows }) => tellApp("take_size", cols, rows));
  takeFiles(python, tellApp);
  window.onbeforeunload = (event) => {
    store.flush();
    if (!isStopped() && (store.fault || store.writing)) event.preventDefault();
  };
  window.gravelight = { python, app, terminal }; // for tests, and for the browser's console
  tellApp("begin", terminal.cols, terminal.rows);
}

element("show-licences").onclick = () => element("licences").showModal();
element("close-licences").onclick = () => element("licences").close();
if (window.WebAssembly && window.DecompressionStream) {
  element("status").textContent = "Loading…";
  document.addEventListener("DOMContentLoaded", () => play().catch((error) => {
    console.error(error);
    stop(`${CANNOT_RUN}\n(${String(error).trim().split("\n").at(-1)})`, "Try again");
  }));
} else {
  stop(CANNOT_RUN);
}
