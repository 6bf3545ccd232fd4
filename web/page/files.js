// Downloads, and files that are picked or dropped. Those are copied into Python's memory, and opened from there.
import { fetchPack, install } from "./runtime.js";

const MOST_FILES = 1000;
const MOST_BYTES = 200e6; // in one go
const LARGEST = 20e6 + 1; // enough of a file for the game to refuse it as too large

export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data.toJs()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A dropped folder gives its own files, as [path, file], but not those of the folders in it. */
async function filesOf({ entry, file }) {
  if (!entry?.isDirectory) return [[file.name, file]];
  const reader = entry.createReader();
  const found = [];
  while (found.length <= MOST_FILES) {
    const batch = await new Promise((...answers) => reader.readEntries(...answers));
    if (!batch.length) break;
    for (const each of batch.filter((each) => each.isFile)) {
      found.push([`${entry.name}/${each.name}`, await new Promise((...answers) => each.file(...answers))]);
    }
  }
  return found;
}

/** Returns what opens the browser's picker. */
export function listenForFiles(python, tell) {
  let readers;
  python.FS.mkdir("/opened");
  python.FS.chdir("/opened");

  // The libraries that read tables. The title screen does not wait for them.
  function loadReaders() {
    readers ??= fetchPack("readers").then((files) => install(python, files));
    readers.catch(() => (readers = undefined));
    return readers;
  }

  async function open(method, items) {
    try {
      const groups = await Promise.all(items.map(filesOf));
      const sizes = groups.flat().map(([, file]) => Math.min(file.size, LARGEST));
      if (sizes.length > MOST_FILES || sizes.reduce((sum, size) => sum + size, 0) > MOST_BYTES) {
        return tell("complain", crewcart.say("tooMuch", { files: MOST_FILES, megabytes: MOST_BYTES / 1e6 }));
      }
      await loadReaders();
      const paths = [];
      for (const [index, files] of groups.entries()) {
        const name = items[index].entry?.name ?? items[index].file.name;
        // Messages show the path, so it is the bare name unless an earlier file has that.
        let folder = ".";
        for (let count = 2; python.FS.analyzePath(`${folder}/${name}`).exists; count++) folder = `(${count})`;
        python.FS.mkdirTree(`/opened/${folder}/${items[index].entry?.isDirectory ? name : ""}`);
        for (const [path, file] of files) {
          python.FS.writeFile(`${folder}/${path}`, new Uint8Array(await file.slice(0, LARGEST).arrayBuffer()));
        }
        paths.push(`${folder}/${name}`);
      }
      if (paths.length) tell(method, paths);
    } catch (error) {
      tell("complain", crewcart.say("unread", { reason: error.message }));
    }
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    open("dropped", items.map((item) => ({ entry: item.webkitGetAsEntry?.(), file: item.getAsFile() })));
  });

  const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  document.body.append(picker);
  picker.addEventListener("change", () => open("picked", [...picker.files].map((file) => ({ file }))));
  loadReaders();
  return (accept, multiple) => {
    // An iPad greys out the files whose kind it does not know, such as levels.
    Object.assign(picker, { accept: accept.includes(".toml") ? "" : accept, multiple, value: "" }).click();
  };
}
