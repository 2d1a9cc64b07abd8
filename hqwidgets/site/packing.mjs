// node packing.mjs WORK: runs packing.py under the Pyodide in that folder.
import { pathToFileURL } from "node:url";

const work = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${work}/package/pyodide.mjs`));
// Without the columns for tracebacks, bytecode is much smaller.
const env = { PYDANTIC_DISABLE_PLUGINS: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/work", work);
try {
  pyodide.runPython(`
import json, os, pathlib, sys
os.chdir(sources := pathlib.Path("/work/sources"))
sys.path.insert(0, str(sources))
from hqwidgets.site.packing import pack
pack(json.loads(pathlib.Path("/work/site.json").read_bytes()), sources, pathlib.Path("/work"))`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
