"""A short pass in Firefox, driven by WebDriver BiDi. `.ci/web` runs it."""

import json
import subprocess
from itertools import count

import pytest
from web_page import ASK, PATIENCE, STARTED, serving, wait_until
from websockets.sync.client import connect
from windows_replays import replayed


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": (id := next(self._ids)), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE))).get("id") != id:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, script):
        reply = self.send("script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def ask(self, code):
        return json.loads(self.evaluate(f"({ASK})({json.dumps(code)})"))

    def visit(self, address):
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")
        wait_until(lambda: self.evaluate(STARTED), "the title")
        assert self.evaluate("document.querySelector('main').hidden"), self.evaluate("document.body.innerText")

    def press(self, *keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("input.performActions", context=self.tab, actions=[{"type": "key", "id": "keys", "actions": actions}])


@pytest.fixture
def firefox(tmp_path):
    (profile := tmp_path / "profile").mkdir()
    settings = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    (profile / "user.js").write_text(
        "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    )
    command = ["firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen([*command, "about:blank"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            server = profile / "WebDriverBiDiServer.json"
            port = json.loads(wait_until(lambda: server.exists() and server.read_text(), "Firefox"))["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_firefox_plays_downloads_keeps_the_run_and_starts_offline(firefox, tmp_path):
    with serving() as site:
        firefox.visit(f"{site.address}?level=delivery&crew=1")
        firefox.press("e", "d")
        wait_until(lambda: firefox.ask("app.session.sim.time") > 1.5, "the cart to move")
        firefox.press(" ")
        seconds = firefox.ask("app.session.sim.time")
        colors = "new Set(document.querySelector('canvas').getContext('2d').getImageData(0, 0, 800, 400).data).size"
        assert firefox.evaluate(colors) > 100

        firefox.ask("app.export(app.session.attempt.recording())")
        (recording,) = wait_until(lambda: [p for p in tmp_path.glob("*.json") if p.stat().st_size], "the download")
        assert replayed(recording)["time"] == pytest.approx(seconds)

        wait_until(lambda: firefox.evaluate("navigator.serviceWorker.controller !== null"), "the offline copy")
        site.down = True
        firefox.visit(site.address)
        assert firefox.ask("[each.seconds for each in app.workspace.attempts.summaries()]") == [pytest.approx(seconds)]
