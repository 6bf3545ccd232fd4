// Fetches the packs that web/build.py writes, and starts Python from them.
import { packs } from "./packs.js";

export class DownloadError extends Error {}

export const packAddress = (name) => new URL(packs[name].path, import.meta.url).href;

/** A pack's files by name. It is gzip around one line of JSON, with each file's name and size, and then the files. */
export async function fetchPack(name, onBytes = () => {}) {
  let bytes;
  try {
    const response = await fetch(packAddress(name));
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        onBytes(chunk.length);
        output.enqueue(chunk);
      },
    });
    const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (error) {
    throw new DownloadError(String(error));
  }
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(index.map(([path, size]) => [path, bytes.subarray(at, (at += size))]));
}

export function install(python, files) {
  const made = new Set();
  for (const [name, bytes] of files) {
    const path = `/game/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) python.FS.mkdirTree(folder);
    made.add(folder);
    python.FS.writeFile(path, bytes, { canOwn: true });
  }
  python.runPython("import sys; sys.path_importer_cache.clear()");
}

async function loadPython(files) {
  const urls = [];
  const url = (name, type) => urls[urls.push(URL.createObjectURL(new Blob([files.get(name)], { type }))) - 1];
  const { loadPyodide } = await import(url("pyodide.mjs", "text/javascript"));
  const python = await loadPyodide({
    // Pyodide adds the name of its WebAssembly file to this, where it is only a fragment.
    indexURL: `${url("pyodide.asm.wasm", "application/wasm")}#`,
    createPyodideModule: (await import(url("pyodide.asm.mjs", "text/javascript"))).default,
    stdLibURL: url("python_stdlib.zip", "application/zip"),
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    packageBaseUrl: new URL(".", location).href,
    env: {
      CREWCART_HOME: "/home",
      PYGAME_HIDE_SUPPORT_PROMPT: "1",
      PYTHONOPTIMIZE: "2",
      PYTHONPATH: "/game",
      SDL_VIDEODRIVER: "dummy",
    },
  });
  python.runPython("import sys; sys.path.remove('')"); // the working folder holds the files that people open
  urls.forEach(URL.revokeObjectURL);
  return python;
}

/** Python with those packs on its path. `onProgress` gets the share that has been downloaded. */
export async function startPython(names, onProgress = () => {}) {
  const total = ["runtime", ...names].reduce((sum, name) => sum + packs[name].size, 0);
  let done = 0;
  const count = (bytes) => onProgress((done += bytes) / total);
  const [python, ...others] = await Promise.all([
    fetchPack("runtime", count).then(loadPython),
    ...names.map((name) => fetchPack(name, count)),
  ]);
  others.forEach((files) => install(python, files));
  return python;
}
