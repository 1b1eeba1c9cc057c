// The terminal on which the app draws, and the ways in which a browser's input reaches it.

const FONTS = '"DejaVu Sans Mono", Menlo, Consolas, "Roboto Mono", monospace';
const TOUCH_KEYS = { Escape: "\x1b", ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", Enter: "\r", Commands: "\x10" };
const WHEEL_UP = 64, WHEEL_DOWN = 65; // as mouse buttons
const ROWS_A_TURN = 2; // that the app scrolls for one turn of the wheel

const MAY_REPEAT = /^(Arrow.*|Page.*| |Backspace|Tab)$/;
let isTyping = false; // into a line of text

const element = (id) => document.getElementById(id);

function openTerminal({ Terminal }, { Unicode11Addon }) {
  const terminal = new Terminal({ fontFamily: FONTS, scrollback: 0, allowProposedApi: true });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.open(element("screen"));
  keepFitted(terminal, element("screen"));
  terminal.element.querySelector(".xterm-rows").removeAttribute("aria-hidden");
  terminal.textarea.setAttribute("aria-label", "Keys for the game");
  terminal.attachCustomKeyEventHandler((key) => !isTheBrowsers(key) && !dropIfHeld(key));
  takeTouches(terminal);
  document.addEventListener("click", () => element("licences").open || terminal.focus());
  return terminal;
}

/** Whether a key is one for paste, reload, zoom, the address bar or the tools. */
function isTheBrowsers({ key, ctrlKey, altKey }) {
  if (ctrlKey && !altKey) return /^([vVrRl0=+-]|Tab|F6)$/.test(key);
  return /^F(5|6|11|12)$/.test(key);
}

/** A held key may move a cursor or type, but not answer. Return whether it was dropped. */
function dropIfHeld(key) {
  const mayRepeat = MAY_REPEAT.test(key.key) || (isTyping && key.key.length === 1);
  if (key.repeat && !mayRepeat) key.preventDefault();
  return key.repeat && !mayRepeat;
}

/** A tap arrives as a click. This adds swipes, buttons for keys, and a keyboard when wanted. */
function takeTouches(terminal) {
  let from = 0;
  const box = element("screen");
  box.addEventListener("touchstart", ({ touches }) => (from = touches[0].clientY), { passive: true });
  box.addEventListener("touchmove", ({ touches }) => {
    if (touches.length > 1) return;
    const drawn = terminal.element.getBoundingClientRect();
    const { clientX, clientY } = touches[0];
    const within = (share, most) => Math.min(most, Math.max(1, Math.ceil(share * most)));
    const column = within((clientX - drawn.left) / drawn.width, terminal.cols);
    const row = within((clientY - drawn.top) / drawn.height, terminal.rows);
    const step = (drawn.height / terminal.rows) * ROWS_A_TURN;
    for (; Math.abs(clientY - from) >= step; from += Math.sign(clientY - from) * step) {
      terminal.input(`\x1b[<${clientY > from ? WHEEL_UP : WHEEL_DOWN};${column};${row}M`);
    }
  }, { passive: true });
  // The row that a finger lands on may be redrawn, and its touches would go with it.
  terminal.element.querySelector(".xterm-rows").style.pointerEvents = "none";

  for (const button of document.querySelectorAll("[data-key]")) {
    button.onclick = () => terminal.input(TOUCH_KEYS[button.dataset.key]);
  }
  element("keyboard").onclick = () => offerKeyboard(terminal, terminal.textarea.inputMode === "none");
  offerKeyboard(terminal, false);
}

/** Raise or lower the keyboard of a touch screen. */
function offerKeyboard(terminal, isWanted) {
  if (!matchMedia("(any-pointer: coarse)").matches) return;
  terminal.textarea.inputMode = isWanted ? "text" : "none";
  terminal.blur();
  terminal.focus();
}
