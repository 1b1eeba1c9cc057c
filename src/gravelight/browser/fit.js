// Fits an xterm.js terminal to its box, by choosing the size of its type.

const FEWEST_COLUMNS = 80, FEWEST_ROWS = 24; // the app's smallest layout
const WIDE_COLUMNS = 110, TALL_ROWS = 32; // at which it lays the party beside the story
const LARGEST_TYPE = 18, SMALLEST_WIDE_TYPE = 14, SMALLEST_TYPE = 5; // in pixels

/** Return the largest size of type at which the app fits a box. */
function fittingTypeSize(fontFamily, width, height) {
  const pen = document.createElement("canvas").getContext("2d");
  const holds = (size, columns, rows) => {
    pen.font = `${size}px ${fontFamily}`;
    const letter = pen.measureText("W");
    const tall = Math.ceil(letter.fontBoundingBoxAscent + letter.fontBoundingBoxDescent);
    return letter.width * columns <= width && tall * rows <= height;
  };
  for (let size = LARGEST_TYPE; size >= SMALLEST_WIDE_TYPE; size--) {
    if (holds(size, WIDE_COLUMNS, TALL_ROWS)) return size;
  }
  let size = LARGEST_TYPE;
  while (size > SMALLEST_TYPE && !holds(size, FEWEST_COLUMNS, FEWEST_ROWS)) size -= 0.25;
  return size;
}

/** Keep an open terminal fitted to `box`, an element whose size does not depend on it. */
function keepFitted(terminal, box) {
  const room = () => {
    const drawn = terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
    return [
      Math.floor((box.clientWidth * terminal.cols) / drawn.width),
      Math.floor((box.clientHeight * terminal.rows) / drawn.height),
    ];
  };
  const fit = () => {
    if (!box.clientWidth || !box.clientHeight) return;
    const options = terminal.options;
    options.fontSize = fittingTypeSize(options.fontFamily, box.clientWidth, box.clientHeight);
    let [columns, rows] = room();
    // A renderer may round a cell up to whole pixels.
    while ((columns < FEWEST_COLUMNS || rows < FEWEST_ROWS) && options.fontSize > SMALLEST_TYPE) {
      options.fontSize -= 0.25;
      [columns, rows] = room();
    }
    terminal.resize(columns, rows);
  };
  fit();
  new ResizeObserver(fit).observe(box);
}
