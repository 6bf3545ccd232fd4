"""Someone who has only Chromium's accessibility tree and a keyboard: the `user` of tests/reader/scenario.py."""

from web_page import wait_until

from tests.reader.scenario import Seen

_ROLES = {"textbox": "text field", "StaticText": "text"} | {n: n for n in ("button", "switch", "slider", "heading")}
_SILENT = {"generic", "paragraph", "none", "RootWebArea", "main", "InlineTextBox"}
_WHOLE = {"button", "switch", "slider", "textbox", "heading", "StaticText"}  # their insides repeat them


def _states(node):
    return {each["name"]: each["value"].get("value") for each in node.get("properties", [])}


def _text(node, part):
    return str(node.get(part, {}).get("value", ""))


class Listener:
    def __init__(self, page):
        self._keyboard, self._session = page.keyboard, page.context.new_cdp_session(page)
        self._session.send("Accessibility.enable")
        self._heard, self._saved, self._regions, self._stops = set(), [], [], []
        self._playing = False
        page.on("download", self._saved.append)

    def nodes(self):
        tree = self._session.send("Accessibility.getFullAXTree")["nodes"]
        by_id = {node["nodeId"]: node for node in tree}
        self._regions, self._stops, self._playing = [], [], False

        def walk(node):
            role, states, handle = _text(node, "role"), _states(node), node.get("backendDOMNodeId")
            if states.get("live") and role != "StaticText":
                self._regions.append(handle)
                return
            self._playing |= role == "application"
            if states.get("focusable") and role not in ("RootWebArea", "main", "dialog"):
                self._stops.append(handle)
            if not node["ignored"] and role not in _SILENT:
                on = states.get("pressed", states.get("checked"))
                yield Seen(
                    role="option" if "pressed" in states else _ROLES.get(role, "other"),
                    name=_text(node, "name"),
                    value=states.get("valuetext") or _text(node, "value"),
                    description=_text(node, "description"),
                    on=on == "true",
                    focused=bool(states.get("focused")),
                    disabled=bool(states.get("disabled")),
                    handle=handle,
                )
            for child in () if role in _WHOLE else node.get("childIds", ()):
                yield from walk(by_id[child])

        return list(walk(tree[0]))

    def _focused(self):
        return next((each.handle for each in self.nodes() if each.focused), None)

    def focus(self, seen):
        """By Tab. In play that key is the game's, so a reader moves its own cursor."""
        here = self._focused()
        if self._playing:
            self._session.send("DOM.focus", {"backendNodeId": seen.handle})
            return
        steps = self._stops.index(seen.handle) - (self._stops.index(here) if here in self._stops else 0)
        for _ in range(abs(steps)):
            self._keyboard.press("Tab" if steps > 0 else "Shift+Tab")
        wait_until(lambda: self._focused() == seen.handle, f"Tab to reach {seen.name!r}")

    def press(self, seen):
        self.focus(seen)
        self._keyboard.press("Enter")

    def set_text(self, seen, text):
        self._keyboard.press("Control+a")
        self._keyboard.type(text)

    def key(self, name, down):
        (self._keyboard.down if down else self._keyboard.up)(name)

    def heard(self):
        """What is new in the live regions."""
        if not self._regions:
            self.nodes()
        news = []
        for region in self._regions:
            found = self._session.send("Accessibility.queryAXTree", {"backendNodeId": region, "role": "StaticText"})
            news += [node for node in found["nodes"] if node["nodeId"] not in self._heard]
        self._heard.update(node["nodeId"] for node in news)
        return [_text(node, "name") for node in news]

    def exported(self):
        self.nodes()  # Playwright hears of a download only during a call
        return [download.suggested_filename for download in self._saved]
