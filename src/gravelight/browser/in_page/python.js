// Starts Python from the parts that are packed into this page.

const NOWHERE = "https://packed.invalid/"; // Pyodide wants an address; `answerFromThePage` has it

/** Undo `packed` in packing.py. */
function unpacked(name, type) {
  const part = document.getElementById(name);
  const text = part.textContent;
  part.remove();
  const bytes = new Uint8Array(((text.length - 1) / 8) * 7 - Number(text[0]));
  for (let from = 1, to = 0; from < text.length; from += 8) {
    const high = text.charCodeAt(from + 7);
    for (let place = 0; place < 7; place++) {
      bytes[to++] = (text.charCodeAt(from + place) & 127) | (((high >> place) & 1) << 7);
    }
  }
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type ?? "application/octet-stream" } });
}

/** A page on disk may not import a file, but may import a blob. */
async function packedModule(name) {
  return import(URL.createObjectURL(await unpacked(name, "text/javascript").blob()));
}

/** Pyodide gets its two large files with `fetch`, and has no option to be handed them. */
function answerFromThePage() {
  const answers = {
    "pyodide.asm.wasm": unpacked("pyodide.asm.wasm", "application/wasm"),
    "python_stdlib.zip": unpacked("python_stdlib.zip"),
  };
  window.fetch = async (address) => answers[String(address).slice(NOWHERE.length)];
}

async function startPython(lock) {
  answerFromThePage();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(packedModule),
  );
  // If the browser refuses the WebAssembly, Pyodide only logs that, and waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  const refused = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch((error) => {
      reject(error);
      throw error;
    });
  });
  const env = { PYTHONDONTWRITEBYTECODE: "1", COLORTERM: "truecolor", GRAVELIGHT_SAVES: SAVES };
  const options = { indexURL: NOWHERE, lockFileContents: lock, createPyodideModule, env };
  return Promise.race([loadPyodide({ ...options, enableRunUntilComplete: false }), refused]);
}

/** Write out a list of paths and sizes, which their contents follow end to end. */
function writeFiles(files, buffer) {
  const bytes = new Uint8Array(buffer);
  const folders = new Set();
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) files.mkdirTree(folder);
    folders.add(folder);
    files.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}
