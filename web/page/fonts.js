// A large font is fetched when the game first needs it, and then kept for use offline.
import { fetchPack, install, packAddress } from "./runtime.js";

const CACHE = `crewcart-font ${new URL(".", location)}`; // it outlasts a release, and the service worker looks in it
const RETRY = 10_000; // ms

async function keep(address) {
  const cache = await caches.open(CACHE);
  if (await cache.match(address)) return;
  await cache.add(new Request(address, { cache: "force-cache" }));
  for (const old of await cache.keys()) if (old.url !== address) await cache.delete(old);
}

/** Done after the first try. The page itself tells of a failure, since the game could not draw the words. */
export async function fetchFont(python, name, tell, told = false) {
  const notice = document.getElementById("notice");
  try {
    install(python, await fetchPack(name));
  } catch {
    notice.textContent = told ? "" : crewcart.say("noFont");
    setTimeout(fetchFont, RETRY, python, name, tell, true);
    return;
  }
  notice.textContent = "";
  tell("font_arrived");
  if (window.caches) keep(packAddress(name)).catch(console.warn);
}
