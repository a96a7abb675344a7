// Runs a Python program in Pyodide, which is CPython built for 32-bit WebAssembly.
// Arguments: the program, its working folder, and the folders of the packages that it may import.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { loadPyodide } from "pyodide";

const [program, folder, ...packages] = process.argv.slice(2);
const pyodide = await loadPyodide();
const mount = (root, place) => {
  pyodide.FS.mkdirTree(place);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, place);
};
mount(folder, "/given");
for (const each of packages) mount(each, `/packages/${basename(each)}`);
try {
  pyodide.runPython("import sys; sys.path.append('/packages')");
  pyodide.runPython(readFileSync(program, "utf8"));
} catch (error) {
  // Left to Node, the message would come after a megabyte of Pyodide's minified source.
  console.error(error.message);
  process.exitCode = 1;
}
