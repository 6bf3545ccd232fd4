// Keys, text, pointers and gamepads. `tell(method, ...)` calls scenes/shell/browser/loop.py.
const NOTCH = 100; // pixels of scrolling
const PADDING = "\u200b\u200b"; // in the hidden field, so that an on-screen Backspace has something to delete
const US_LETTERS = { Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Semicolon: ";", Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/" };

export function listenToKeys(tell, reader) {
  const onKey = (event) => {
    const down = event.type === "keydown";
    if (down && (event.isComposing || event.keyCode === 229)) return; // an input method has it
    if (down && reader.keeps(event)) return;
    // AltGr, and Option on a Mac, type letters.
    const letter = [...event.key].length === 1 ? event.key : "";
    const shifted = event.getModifierState("AltGraph") || (event.altKey && letter && /Mac|iP/.test(navigator.platform));
    const held = (shifted ? ["shift"] : ["shift", "ctrl", "alt", "meta"]).filter((name) => event[`${name}Key`]);
    const used = tell("key", down, event.code || event.key, letter, held.join(" "), event.repeat);
    const types = down && letter && held.every((name) => name === "shift") && !reader.listening;
    if (types) tell("text", letter);
    if ((used || types) && down && event.key !== "Dead") event.preventDefault();
  };
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  addEventListener("paste", (event) => {
    if (reader.listening) return;
    event.preventDefault();
    tell("paste", event.clipboardData.getData("text/plain"));
  });
  navigator.keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((letter, code) => {
      if (letter !== (US_LETTERS[code] ?? code.at(-1).toLowerCase())) tell("label", code, letter);
    }),
    () => {}, // inside a frame: the game learns each label from the key's first press instead
  );
}

/** A hidden field lies over the game's focused one, for on-screen keyboards and input methods. Returns its mover. */
export function listenToText(field, canvas, tell) {
  let editing = false;
  let composing = false;
  const press = (code) => [true, false].forEach((down) => tell("key", down, code, "", "", false));
  const typed = () => field.value.replaceAll(PADDING[0], "");

  function reset() {
    field.value = PADDING;
    if (!composing) return;
    composing = false;
    tell("compose", "");
  }

  function commit() {
    const text = typed();
    const erased = PADDING.length - (field.value.length - text.length);
    reset();
    for (let count = 0; count < erased; count++) press("Backspace");
    for (const letter of text) letter === "\n" ? press("Enter") : tell("text", letter);
  }

  field.addEventListener("input", (event) => {
    if (!event.isComposing) return commit();
    composing = true;
    tell("compose", typed());
  });
  field.addEventListener("compositionend", commit);
  // A phone's keyboard composes every word, and the last is still open when a finger goes to a button.
  for (const type of ["pointerdown", "pagehide", "visibilitychange"]) addEventListener(type, () => composing && commit(), true);
  reset();

  // A tap on the field raises a keyboard that was put away. An iPad allows that only when the finger lifts.
  canvas.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
    const { clientX: x, clientY: y } = event.changedTouches[0];
    const box = field.getBoundingClientRect();
    if (editing && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom) {
      field.blur();
      field.focus();
    }
  });

  return (x, y, width, height) => {
    editing = width > 0;
    const across = (pixels) => `${(100 * pixels) / canvas.width}%`;
    const down = (pixels) => `${(100 * pixels) / canvas.height}%`;
    Object.assign(field.style, { left: across(x), top: down(y), width: across(width), height: down(height) });
    if (!editing || document.activeElement !== field) reset();
    field.hidden = !editing;
    editing ? field.focus({ preventScroll: true }) : field.blur();
  };
}

export function listenToPointers(canvas, tell) {
  for (const [type, phase] of Object.entries({ down: "down", move: "move", up: "up", cancel: "up" })) {
    canvas.addEventListener(`pointer${type}`, (event) => {
      const mouse = event.pointerType === "mouse";
      if (mouse && event.button > 0) return;
      if (type === "down") canvas.setPointerCapture(event.pointerId);
      const box = canvas.getBoundingClientRect();
      const at = type === "cancel" ? [-1, -1] : [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
      tell("pointer", phase, mouse ? undefined : event.pointerId, ...at);
    });
  }
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault(); // or the click would take the focus from the hidden field
    window.focus();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault()); // a long press is a held key

  let scrolled = 0;
  const onWheel = (event) => {
    if (event.ctrlKey || event.metaKey) return; // the browser's zoom
    event.preventDefault();
    scrolled -= event.deltaMode ? Math.sign(event.deltaY) : event.deltaY / NOTCH;
    const notches = Math.trunc(scrolled);
    scrolled -= notches;
    if (notches) tell("wheel", notches);
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** Gamepads send no events. Returns what to call in every frame. */
export function gamepadPoller(tell) {
  const known = new Map();
  let plugged = 0; // a pad that is plugged in again gets a new number, as on the desktop
  return () => {
    let pads = [];
    try {
      pads = [...navigator.getGamepads()].filter((pad) => pad?.connected);
    } catch {
      return; // this page may not use them
    }
    for (const [index, { number }] of known) {
      if (pads.some((pad) => pad.index === index)) continue;
      known.delete(index);
      tell("gamepad", number, "gone", 0, 0);
    }
    for (const pad of pads) {
      if (!known.has(pad.index)) known.set(pad.index, { number: plugged++, button: [], axis: [] });
      const last = known.get(pad.index);
      const isTrigger = (index) => index === 6 || index === 7;
      const buttons = pad.buttons.map((button, index) => (isTrigger(index) ? button.value : Number(button.pressed)));
      for (const [part, values] of [["button", buttons], ["axis", [...pad.axes]]]) {
        values.forEach((value, index) => {
          if (value !== (last[part][index] ?? 0)) tell("gamepad", last.number, part, index, value);
        });
        last[part] = values;
      }
    }
  };
}
