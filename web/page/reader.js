// For screen readers: the game's screen as unseen HTML, which scenes/shell/browser/reader.py describes.
// A page cannot tell that one listens, so its first element is a button that turns this on.
const NEWS_LASTS = 30_000; // ms in the document, where it can be read again
const NEWS_KEPT = 4; // older ones could be taken for what is on the screen
const FIELD_KEYS = /^(Enter|Escape|ArrowUp|ArrowDown|F\d+)$/; // those that a text field leaves to the game
const MOVING_KEYS = /^(Arrow|Home|End|Page)/;

const [toggle, screen, keys, polite, urgent] = ["reader", "screen", "keys", "polite", "urgent"].map((id) => document.getElementById(id));

function setAttributes(element, attributes) {
  for (const name of element.getAttributeNames()) if (attributes[name] == null) element.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null && element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
}

/** Changes only what differs, so that a reader keeps its place. */
function update(parent, wanted) {
  const old = new Map([...parent.children].map((element) => [`${element.localName} ${element.node}`, element]));
  const elements = wanted.map(([node, tag, attributes, text, children]) => {
    const element = old.get(`${tag} ${node}`) ?? Object.assign(document.createElement(tag), { node });
    old.delete(`${tag} ${node}`);
    setAttributes(element, attributes);
    if (tag === "input") {
      const same = element.type === "password" ? element.value.length === text.length : element.value === text;
      if (!same && !element.composing) element.value = text;
    } else if (children.length) update(element, children);
    else if (element.textContent !== text) element.textContent = text;
    return element;
  });
  old.forEach((element) => element.remove());
  elements.forEach((element, at) => parent.children[at] === element || parent.insertBefore(element, parent.children[at]));
}

export function openReader(canvas, tell) {
  let listening = false;
  let untouched = true; // the game has had no key and no click yet
  let shown = {};
  let updating = false;
  const said = []; // the announcements' elements, oldest first
  const keepNews = (count) => said.splice(0, Math.max(0, said.length - count)).forEach((news) => news.remove());
  const find = (node) => [...screen.querySelectorAll("[style]")].find((element) => element.node === node);
  const act = (...values) => updating || tell("act", ...values); // the game must not be called while it is calling

  function listen(on) {
    listening = on;
    shown = {};
    toggle.dataset.says = on ? "readerOff" : "readerOn";
    toggle.textContent = crewcart.say(toggle.dataset.says);
    toggle.hidden = false;
    canvas.setAttribute("aria-hidden", on);
    screen.hidden = keys.hidden = true;
    for (const part of [screen, polite, urgent]) part.replaceChildren();
    document.title = "Crewcart";
    tell("listen", on);
  }

  toggle.addEventListener("click", () => {
    untouched = false;
    crewcart.remembered("reader", listening ? "" : "on");
    if (listening) toggle.blur();
    listen(!listening);
  });
  canvas.addEventListener("pointerdown", () => {
    untouched = false;
    toggle.blur();
  });
  screen.addEventListener("focusin", ({ target }) => {
    if (target.matches("[data-focus]")) act("focus", target.node);
    if (target.type === "password") target.select(); // it may hold only bullets, which cannot be edited
  });
  screen.addEventListener("click", ({ target }) => {
    if (target.matches("[data-press]")) act("press", target.node);
    if (shown.playing) keys.focus();
  });
  for (const type of ["input", "compositionend"]) {
    screen.addEventListener(type, ({ target, isComposing }) => {
      target.composing = isComposing;
      if (!isComposing) act("edit", target.node, target.value);
    });
  }

  return {
    get listening() {
      return listening;
    },

    start: () => listen(crewcart.remembered("reader") === "on"),

    show(json) {
      const [page, before, active] = [JSON.parse(json), shown, document.activeElement];
      shown = page;
      updating = true;
      if (page.screen !== before.screen) screen.replaceChildren();
      if (page.screen !== before.screen || page.part !== before.part) keepNews(0);
      update(screen, page.nodes);
      screen.hidden = false;
      screen.setAttribute("role", page.dialog ? "dialog" : "main");
      for (const part of [screen, keys]) part.setAttribute("aria-label", page.title);
      document.title = page.title === "Crewcart" ? page.title : `${page.title} – Crewcart`;
      keys.hidden = !page.playing;
      const moved = ["screen", "focus", "playing"].some((name) => page[name] !== before[name]);
      if (moved || active !== document.activeElement) {
        const kept = !moved && active.isConnected && active; // it has only changed its place
        const target = kept || (page.playing ? keys : (find(page.focus) ?? screen));
        if (target !== document.activeElement) {
          target.focus({ preventScroll: true });
          target.select?.(); // as Tab does
        }
      }
      updating = false;
    },

    announce(text, isUrgent) {
      const news = Object.assign(document.createElement("p"), { textContent: text });
      (isUrgent ? urgent : polite).append(news);
      said.push(news);
      keepNews(NEWS_KEPT);
      setTimeout(() => news.remove(), NEWS_LASTS);
    },

    /** True if a key that goes down is the document's, and not the game's. */
    keeps(event) {
      const { target, key } = event;
      if (target.localName === "button" && (key === "Enter" || key === " ")) return true;
      if (listening) {
        if (shown.playing) return target === toggle && key === "Tab";
        if (target.localName === "input") return !FIELD_KEYS.test(key);
        return key === "Tab" || (target.localName === "button" && !target.matches("[data-focus]") && MOVING_KEYS.test(key));
      }
      if (event.ctrlKey || event.altKey || event.metaKey || /^(Shift|Insert|CapsLock)$/.test(key)) return false;
      const skips = untouched && key === "Tab"; // as to a page's "skip to content" link
      untouched = false;
      if (skips) {
        event.preventDefault();
        toggle.focus();
      } else if (target === toggle) {
        toggle.blur();
        document.querySelector("textarea").focus({ preventScroll: true });
      }
      return skips;
    },
  };
}
