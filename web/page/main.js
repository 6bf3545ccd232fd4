// Joins the page to the game. scenes/shell/browser/page.py describes `page`, and loop.py what can be told to the game.
import { download, listenForFiles } from "./files.js";
import { fetchFont } from "./fonts.js";
import { gamepadPoller, listenToKeys, listenToPointers, listenToText } from "./input.js";
import { openReader } from "./reader.js";
import { DownloadError, startPython } from "./runtime.js";
import { openScreen } from "./screen.js";
import { openSpeaker } from "./speaker.js";
import { openStorage } from "./storage.js";

const SHORTEST_FRAME = 12; // ms. A faster display gets every second frame
const DOWNLOAD_SHARE = 0.8; // of the progress bar

const [canvas, field, cover, bar] = ["canvas", "textarea", "main", "progress"].map((tag) => document.querySelector(tag));
const painted = () => new Promise((resolve) => (document.hidden ? resolve() : requestAnimationFrame(() => setTimeout(resolve))));
let loop;

function tell(method, ...values) {
  try {
    return loop?.[method](...values);
  } catch (error) {
    const broken = loop;
    loop = undefined;
    let outcome = "stoppedSaved";
    try {
      if (!broken.rescue()) throw error;
    } catch {
      outcome = "stoppedLost";
    }
    console.error(error);
    crewcart.stop(outcome, error.message);
  }
}

function enlarge(on) {
  if (!document.fullscreenEnabled) return false;
  (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() =>
    tell("complain", crewcart.say("refused")),
  );
  return true;
}

function runFrames() {
  const pollGamepads = gamepadPoller(tell);
  let last;
  requestAnimationFrame(function frame(now) {
    if (!loop) return;
    requestAnimationFrame(frame);
    last ??= now;
    if (now - last < SHORTEST_FRAME) return;
    pollGamepads();
    tell("frame", (now - last) / 1000);
    last = now;
  });
}

async function start() {
  const starting = startPython(["libraries", "game"], (share) => (bar.value = share * DOWNLOAD_SHARE));
  const [python, storage] = await Promise.all([starting, openStorage(starting)]);
  globalThis.python = python; // for the console, and for the tests

  let font;
  const page = Object.assign(openScreen(canvas), {
    storage,
    speaker: openSpeaker(),
    reader: openReader(canvas, tell),
    address: location.origin + location.pathname.replace(/index\.html$/, ""),
    query: location.search.slice(1),
    languages: [...navigator.languages],
    speak(code, chosen) {
      crewcart.speak(code);
      crewcart.remembered("language", chosen);
    },
    fetch_font: (name) => void (font = fetchFont(python, name, tell)),
    edit: listenToText(field, canvas, tell),
    download,
    enlarge,
    fullscreen: () => Boolean(document.fullscreenElement),
    unlink: () => history.replaceState(null, "", location.pathname),
    onResize: () => tell("resized"),
  });
  const launch = python.pyimport("scenes.launch");
  loop = globalThis.loop = launch.open_page(page);
  tell("frame", 0);
  if (font) await font.then(() => tell("frame", 0)); // rather than a title screen of empty boxes
  if (!loop) return;
  cover.hidden = true;
  performance.mark("title");

  page.reader.start();
  listenToKeys(tell, page.reader);
  listenToPointers(canvas, tell);
  page.pick = listenForFiles(python, tell);
  addEventListener("blur", () => tell("pause"));
  const leave = () => {
    tell("leave");
    storage.keepSpares();
  };
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  // Only now, so that it finds the packs in the browser's cache. A page that is not secure has no service worker.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);

  await painted();
  launch.load_the_rest();
  runFrames();
  performance.mark("ready");
}

start().catch((error) => {
  console.error(error);
  crewcart.stop(error instanceof DownloadError ? "notLoaded" : "notStarted", String(error));
});
