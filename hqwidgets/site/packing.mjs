// node packing.mjs WORK: runs packing.py under the Pyodide in that folder.
import { pathToFileURL } from "node:url";

const work = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${work}/package/pyodide.mjs`));
// Without the columns for tracebacks, bytecode is much smaller.
const env = { PYDANTIC_DISABLE_PLUGINS: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/build", work);
try {
  pyodide.runPython(`
import json, os, pathlib, sys
os.chdir(sources := pathlib.Path("/build/sources"))
sys.path.insert(0, str(sources))
from hqwidgets.site.packing import pack
pack(json.loads(pathlib.Path("/build/site.json").read_bytes()), sources, pathlib.Path("/build"))`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
