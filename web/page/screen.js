// The canvas: as many pixels as the display has under it.
const SMALLEST = [320, 200];
const MOST_PIXELS = 3840 * 2160;

export function openScreen(canvas) {
  const context = canvas.getContext("2d", { alpha: false });
  let image, words;

  const screen = {
    onResize() {},
    show(view, width, height) {
      if (image?.width !== width || image?.height !== height) {
        Object.assign(canvas, { width, height });
        image = context.createImageData(width, height);
        words = new Int32Array(image.data.buffer);
      }
      // Copied first: a loop that reads Python's own memory runs four times slower once that memory has grown.
      const pixels = view.getBuffer("i32");
      words.set(pixels.data);
      pixels.release();
      swapRedAndBlue(words, width * height);
      context.putImageData(image, 0, 0);
    },
  };

  function measure([entry] = []) {
    const box = canvas.getBoundingClientRect();
    let size = [box.width * devicePixelRatio, box.height * devicePixelRatio];
    const exact = entry?.devicePixelContentBoxSize?.[0];
    if (exact && Math.abs(exact.inlineSize - size[0]) < 2) size = [exact.inlineSize, exact.blockSize];
    size = size.map((length, axis) => Math.max(length, SMALLEST[axis]));
    const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (size[0] * size[1])));
    [screen.width, screen.height] = size.map((length) => Math.round(length * scale));
    screen.onResize();
  }

  function followRatio() {
    measure();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
  }

  followRatio();
  new ResizeObserver(measure).observe(canvas);
  return screen;
}

function swapRedAndBlue(words, count) {
  for (let at = 0; at < count; at++) {
    const pixel = words[at];
    words[at] = 0xff000000 | (pixel & 0xff00) | ((pixel & 0xff) << 16) | ((pixel >> 16) & 0xff);
  }
}
