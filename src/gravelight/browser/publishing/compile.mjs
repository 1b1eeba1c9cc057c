// Run by Deno in a folder that holds Pyodide, sources.zip and compiler.py.

import { loadPyodide } from "./pyodide.mjs";

// The columns of each instruction are a seventh of the bytecode, and only tracebacks use them.
const env = { PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ indexURL: import.meta.dirname, env });
python.FS.writeFile("sources.zip", Deno.readFileSync("sources.zip"));
python.runPython(Deno.readTextFileSync("compiler.py"));
Deno.writeFileSync("compiled.zip", python.FS.readFile("compiled.zip"));
