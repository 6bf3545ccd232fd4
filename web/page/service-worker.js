// Keeps one whole release for use offline. web/build.py fills in these two.
const RELEASE = "@RELEASE@";
const FILES = "@FILES@";

const PREFIX = `crewcart ${registration.scope} `; // one host may have several copies
const CACHE = PREFIX + RELEASE;
const PATIENCE = 3000; // ms, for a network that is connected but dead
const namedByContent = (path) => path.includes("/");

async function keepRelease() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    FILES.map(async (path) => {
      const kept = namedByContent(path) && (await caches.match(path));
      const response = kept || (await fetch(path, { cache: namedByContent(path) ? "force-cache" : "no-cache" }));
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      // While a release is being uploaded, the page may still be the last one's.
      if (path === "index.html" && !(await response.clone().text()).includes(RELEASE)) throw new Error("another release");
      // A new Response forgets any redirect, which a browser would refuse for a page.
      await cache.put(path, new Response(response.body, response));
    }),
  );
  await skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

// The network comes first, so that a new release starts at once.
async function page(request) {
  const kept = await caches.match("index.html", { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const usable = fresh.then((response) => (response.status >= 400 ? kept : response), () => kept);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

addEventListener("install", (event) => event.waitUntil(keepRelease()));
addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].slice(registration.scope.length);
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(page(request));
  } else if (FILES.includes(path)) {
    event.respondWith(caches.match(path, { cacheName: CACHE }).then((kept) => kept ?? fetch(request)));
  } else if (path.startsWith("packs/")) {
    event.respondWith(caches.match(path).then((kept) => kept ?? fetch(request))); // the page keeps a font by itself
  }
});
