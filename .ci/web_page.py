"""Serves a copy of dist/web on loopback, and plays it in Chromium as a person would."""

import io
import json
import shutil
import tempfile
import threading
import time
from contextlib import contextmanager, redirect_stdout
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from crewcart.cli.main import main

BUILT = Path(__file__).resolve().parent.parent / "dist" / "web"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {"viewport": {"width": 1080, "height": 810}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
PATIENCE = 90  # seconds, for a busy machine
KEPT = "navigator.serviceWorker.controller !== null"
STARTED = "performance.getEntriesByName('ready').length > 0 || document.querySelector('progress')?.hidden === true"
# Once `owed` is a number, the page's frames get only the time that the test gives them, so a slow machine plays alike.
CLOCK = """
const nextFrame = requestAnimationFrame.bind(window);
let real = 0, shown = 0;
window.owed = null;
window.requestAnimationFrame = (callback) => nextFrame((now) => {
  if (now !== real) {
    const step = owed === null ? now - real : Math.min(owed, 250);
    if (owed !== null) owed -= step;
    [real, shown] = [now, shown + step];
  }
  callback(shown);
});
"""
# `app` is the game. The last line of the code is its value, which comes back as JSON.
ASK = """(code) => {
  python.globals.set("app", loop.app);
  python.globals.set("code", code);
  return python.runPython(`
import json, pyodide.code
json.dumps(pyodide.code.eval_code(code, globals()), default=str)`);
}"""


def command(*arguments):
    with redirect_stdout(io.StringIO()) as out:
        assert main([str(each) for each in arguments], None) == 0
    return out.getvalue()


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return result


class Site:
    """Python's own server, with the game in a subfolder."""

    def __init__(self, root):
        self.folder = shutil.copytree(BUILT, Path(root) / "school" / "crewcart")
        self.served, self.down = [], False
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                if not site.down:
                    site.served.append(self.translate_path(self.path))
                    super().do_GET()

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.address = f"{self.origin}/school/crewcart/"


@contextmanager
def serving():
    with tempfile.TemporaryDirectory() as root:
        site = Site(root)
        threading.Thread(target=site.server.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            site.server.shutdown()
            site.server.server_close()


@contextmanager
def profiles():
    """Gives what starts Chromium on a profile folder, for a device such as LAPTOP."""
    with sync_playwright() as playwright:
        options = {"executable_path": shutil.which("chromium"), "args": ["--disable-gpu"], "timeout": PATIENCE * 1000}
        yield partial(playwright.chromium.launch_persistent_context, **options)


class Tab:
    def __init__(self, context, site, script=""):
        self.page, self.site, self.errors, self.requests = context.new_page(), site, [], []
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.add_init_script(CLOCK + script)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        # From the start: Playwright begins to catch pickers only some time after the first listener is added.
        self.page.on("filechooser", lambda chooser: None)
        self.page.on("request", lambda request: self.requests.append(request.url))

    def visit(self, query=""):
        self.page.goto(self.site.address + query)
        return self.started()

    def started(self):
        self.until(STARTED)
        assert self.page.is_hidden("main"), self.page.inner_text("main")
        return self

    def until(self, script):
        return wait_until(lambda: self.page.evaluate(script), script)

    def ask(self, code):
        return json.loads(self.page.evaluate(ASK, code))

    def wait(self, seconds=0.05):
        """That much time passes in the game, and then it stands still."""
        self.page.evaluate("(seconds) => { owed = Math.round(seconds * 1000) }", seconds)
        self.until("owed === 0 || !document.querySelector('main').hidden")
        assert self.page.is_hidden("main"), self.page.inner_text("main")
        return self

    def settle(self):
        while self.wait().ask("app.jobs.busy"):
            pass
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait(0.02)
        return self

    def enter(self, *texts):
        for text in texts:
            self.page.keyboard.type(text)
            self.press("Enter")
        return self

    def place(self, id):
        """The middle of that control, in the page's own pixels."""
        x, y = self.ask(f"app.scene.focus.controls[{id!r}].rect.center")
        ratio = self.page.evaluate("devicePixelRatio")
        return x / ratio, y / ratio

    def click(self, id):
        self.page.mouse.click(*self.wait().place(id))
        return self.wait()

    def tap(self, *ids):
        """With one finger for each, all down together."""
        fingers = [{"id": index, "x": x, "y": y} for index, (x, y) in enumerate(map(self.place, ids))]
        touch = self.page.context.new_cdp_session(self.page)
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.wait(0.02)

    def drop(self, *paths):
        drag = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            drag.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})
        return self

    def pick(self, key, *paths):
        with self.page.expect_file_chooser() as chooser:
            self.press(key)
        chooser.value.set_files(paths)
        return self

    def download(self, act, folder):
        with self.page.expect_download() as download:
            act()
            self.settle()
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    @property
    def text(self):
        return self.ask("' '.join(each.text for each in (*app.last_painter.texts, *app.messages.shown))")

    def sees(self, words):
        try:
            wait_until(lambda: words in self.wait().text, repr(words))
        except AssertionError as error:
            raise AssertionError(f"{error} in: {self.text}") from None
        return self
