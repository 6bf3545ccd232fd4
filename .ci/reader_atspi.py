"""Runs tests/reader/scenario.py over AT-SPI. `.ci/reader` starts it on a bus of its own, with the game's command."""

import sys
import tempfile
import time
from pathlib import Path

import gi

gi.require_version("Atspi", "2.0")
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from gi.repository import Atspi, Gio, GLib  # noqa: E402

from tests.reader import scenario  # noqa: E402
from tests.window.display import RealWindow, wait_for  # noqa: E402

_ROLES = {
    Atspi.Role.PUSH_BUTTON: "button",
    Atspi.Role.RADIO_BUTTON: "option",
    Atspi.Role.TOGGLE_BUTTON: "switch",
    Atspi.Role.SLIDER: "slider",
    Atspi.Role.ENTRY: "text field",
    Atspi.Role.PASSWORD_TEXT: "text field",
    Atspi.Role.HEADING: "heading",
    Atspi.Role.LABEL: "text",
}
_X_KEYS = {"Enter": "Return", "Space": "space"}


class AtSpiUser:
    def __init__(self, window):
        self.window = window
        self._heard, self.focus_events = [], 0
        self._listener = Atspi.EventListener.new(self._on_event)
        for kind in ("object:announcement", "object:state-changed:focused"):
            self._listener.register(kind)

    def _on_event(self, event):
        if event.type.startswith("object:announcement"):
            self._heard.append(event.any_data)
        else:
            self.focus_events += event.detail1

    def heard(self):
        assert self.window.game.poll() is None, self.window.game.stderr.read()
        while GLib.MainContext.default().iteration(False):
            pass
        heard, self._heard = self._heard, []
        return heard

    def nodes(self):
        try:
            return [seen for application in _children(Atspi.get_desktop(0)) for seen in _walk(application)]
        except GLib.Error:  # the page changed while it was being read
            return []

    def press(self, seen):
        seen.handle.do_action(0)

    def focus(self, seen):
        seen.handle.grab_focus()

    def set_text(self, seen, text):
        """AccessKit offers AT-SPI no editing, so this types, as a user of Orca does."""
        self.window.xdotool("key", "ctrl+a", "type", "--", text)

    def key(self, name, down):
        key = _X_KEYS.get(name) or (name[3:].lower() if name.startswith("Key") else name.removeprefix("Arrow"))
        self.window.xdotool("keydown" if down else "keyup", "--delay", 0, key)

    def exported(self):
        return [path.name for path in self.window.exports("*")]


def _children(node):
    return filter(None, map(node.get_child_at_index, range(node.get_child_count())))


def _walk(node):
    node.clear_cache()
    role, states = _ROLES.get(node.get_role(), "other"), node.get_state_set()
    yield scenario.Seen(
        role,
        node.get_name(),
        Atspi.Text.get_text(node, 0, -1) if role == "text field" else "",
        node.get_description() if role not in ("text", "heading") else "",
        on=states.contains(Atspi.StateType.CHECKED) or states.contains(Atspi.StateType.PRESSED),
        focused=states.contains(Atspi.StateType.FOCUSED),
        disabled=role in ("button", "option") and "Action" not in node.get_interfaces(),
        handle=node,
    )
    if role == "other":
        for child in _children(node):
            yield from _walk(child)


def turn_reader(on):
    """The switch that a screen reader throws when it starts, and that AccessKit follows."""
    value = GLib.Variant("(ssv)", ("org.a11y.Status", "IsEnabled", GLib.Variant("b", on)))
    where = ("org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties", "Set")
    Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(*where, value, None, Gio.DBusCallFlags.NONE, -1)


def main():
    began = time.monotonic()
    turn_reader(True)
    Atspi.set_timeout(20_000, 20_000)
    with (
        tempfile.TemporaryDirectory() as home,
        RealWindow(home, "--lang", "en", "--size", "1024x600", size=(1024, 600), command=sys.argv[1:]) as window,
    ):
        user = AtSpiUser(window)
        scenario.run(user)
        assert user.focus_events, "no change of focus was reported"
        (results,) = window.exports("*.csv")
        table = results.read_text(encoding="utf-8-sig")
        assert "Ada" in table and scenario.CONCLUSION in table, f"the export lacks what the pupil typed:\n{table}"

        turn_reader(False)
        wait_for(lambda: not user.heard() and not user.nodes(), "the game to leave the bus")
        turn_reader(True)
        scenario.Pupil(user).find("button", "^Export results")
        print("a reader that starts later gets the whole screen")
        window.game.terminate()
        window.game.wait(scenario.PATIENCE)
    assert "screen readers cannot" not in window.errors and "panicked" not in window.errors, window.errors
    print(f"Passed in {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
