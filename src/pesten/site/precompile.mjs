// Runs precompile.py in Pyodide itself, since only that Python writes bytecode that it can read.

import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", process.cwd());
try {
  pyodide.runPython(readFileSync("precompile.py", "utf-8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
