// Named pieces of bytes. Python reads a copy in memory; changes go through to IndexedDB and to the game's other tabs.
const NAME = "crewcart";
const PIECES = "pieces";
const PATIENCE = 10_000; // ms. Some browsers never answer
const SPARE = "crewcart spare "; // before a piece's name in localStorage

/** localStorage may be refused or full. It only holds spare copies, so the game goes on without. */
function spares(act) {
  try {
    act(localStorage);
  } catch {}
}

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function readAll(othersReady) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(PIECES);
  const giveUp = othersReady.then(() => new Promise((_, reject) => setTimeout(reject, PATIENCE)));
  const database = await Promise.race([answer(opening), giveUp]);
  const store = database.transaction(PIECES).objectStore(PIECES);
  const [names, values] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
  return [database, new Map(names.map((name, index) => [name, values[index]]))];
}

/** Patience runs only from `othersReady`, since a slow device is too busy before that to hear the answer. */
export async function openStorage(othersReady) {
  const tabs = new BroadcastChannel(NAME);
  const early = [];
  tabs.onmessage = ({ data }) => early.push(data);
  const [database, pieces] = await readAll(othersReady).catch(() => [null, new Map()]);
  const apply = ([name, bytes]) => (bytes ? pieces.set(name, bytes) : pieces.delete(name));
  early.forEach(apply);
  tabs.onmessage = ({ data }) => apply(data);

  const unsaved = new Map(); // each name's latest change, until the database has confirmed it
  let failing = !database;
  let due = false;

  // All in one transaction, so that an old version is never removed unless the new one is stored.
  function save() {
    due = false;
    const changes = [...unsaved];
    try {
      const transaction = database.transaction(PIECES, "readwrite");
      transaction.onabort = () => (failing = true);
      transaction.oncomplete = () => {
        failing = false;
        for (const [name] of changes.filter(([name, mark]) => unsaved.get(name) === mark)) {
          unsaved.delete(name);
          spares((store) => store.removeItem(SPARE + name));
        }
      };
      const store = transaction.objectStore(PIECES);
      try {
        for (const [name] of changes) pieces.has(name) ? store.put(pieces.get(name), name) : store.delete(name);
        transaction.commit(); // now, since the tab may be closing
      } catch {
        transaction.abort();
      }
    } catch {
      failing = true;
    }
  }

  function change(name, bytes) {
    apply([name, bytes]);
    tabs.postMessage([name, bytes]);
    unsaved.set(name, {});
    if (!due) queueMicrotask(save);
    due = true;
  }

  spares((store) => {
    for (const [key, text] of Object.entries(store).filter(([key]) => key.startsWith(SPARE))) {
      change(key.slice(SPARE.length), text ? Uint8Array.from(text.slice(1), (letter) => letter.charCodeAt(0)) : null);
    }
  });

  return {
    /** A closing page's last transaction may be dropped, but localStorage is written at once. */
    keepSpares: () =>
      spares((store) => {
        // Removals go last, so that a full store never removes a piece whose successor it could not take.
        for (const name of [...unsaved.keys()].sort((a, b) => pieces.has(b) - pieces.has(a))) {
          const letters = pieces.has(name) && Array.from(pieces.get(name), (byte) => String.fromCharCode(byte));
          store.setItem(SPARE + name, letters ? `+${letters.join("")}` : "");
        }
      }),
    names: () => [...pieces.keys()],
    read: (name) => pieces.get(name),
    write: (name, data) => change(name, data.toJs()),
    remove: (name) => pieces.has(name) && change(name, null),
    failing: () => failing,
  };
}
