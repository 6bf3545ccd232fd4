"""The browser beside the desktop, in one run at 1280x720. Each figure is a ratio, with its limit."""

import os
import statistics
import sys
import tempfile
import time

import pygame
from web_page import Tab, profiles, serving

from tests.benchmarks.display import own_display
from tests.driver import Driver

SIZE = (1280, 720)
LEVELS = {"delivery": 4, "wedding-cake": 4, "moving-day": 4, "drive": 1, "ride": 0}  # each with its crew
TURNS, FRAMES, WARM_UP, STARTS = 15, 10, 120, 5
MOST_FRAME, MOST_START, LEAST_PACE = 3.0, 1.5, 0.98
SLOWDOWN, SLOW_SECONDS = 4, 8
# Both sides run this same code on their own `app`.
PLAYING = """
import time
from contextlib import suppress
from crewcart import catalog
from crewcart.core.errors import InputError
from scenes.kit import routes
from scenes.state.roster import Roster, Seat

def begin(level, crew):
    setup = catalog.setup(level, {"crew": crew} if crew > 1 else {})
    bots = Roster([Seat(bot=True) for _ in range(crew)]) if setup.level.simulation == "freight" else None
    app.set_stack([])
    app.push(routes.Play(app.workspace.session(setup, bots)))
    if not bots:
        with suppress(InputError):
            app.session.show_worked_plan()
    app.session.resume()

def frames(count):
    for _ in range(count):
        app.needs_redraw = True
        app.frame(1 / 60)
"""
BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="module">
import { startPython } from "./%s/runtime.js";
(await startPython(["libraries"])).runPython("import pygame, pymunk, numpy, msgspec, platformdirs");
performance.mark("title");
</script>"""
# Chromium reports its counters at each time stamp.
STAMPS = """
console.timeStamp("start");
const mark = performance.mark.bind(performance);
performance.mark = (name) => (console.timeStamp(name), mark(name));
"""
TITLE_TIME = "performance.getEntriesByName('title')[0]?.startTime"


def thread_time(report):
    return next(each["value"] for each in report["metrics"] if each["name"] == "ThreadTime")


class Meter:
    """The processor time of the page's main thread."""

    def __init__(self, tab):
        self.session = tab.page.context.new_cdp_session(tab.page)
        self.session.send("Performance.enable")

    def __call__(self):
        return thread_time(self.session.send("Performance.getMetrics"))


def frame_seconds(frames, clock):
    """Processor time, over a few frames at once: a page can read only the wall clock, which other programs stretch."""
    start = clock()
    frames(FRAMES)
    return (clock() - start) / FRAMES


def frame_rows(tab):
    page_clock = Meter(tab)

    def page_frames(count):
        tab.page.evaluate("(count) => python.globals.get('frames')(count)", count)

    with own_display():
        game = Driver(SIZE, reduced_motion=False)
        desktop = {"app": game.app}
        exec(PLAYING, desktop)
        for level, crew in LEVELS.items():
            for code in (f"begin({level!r}, {crew})", f"frames({WARM_UP})"):
                tab.ask(code)
                exec(code, desktop)
            there, here = [], []
            for _ in range(TURNS):  # in turns, since a shared machine changes its speed
                there.append(frame_seconds(page_frames, page_clock))
                here.append(frame_seconds(desktop["frames"], time.thread_time))
            browser, own = statistics.median(there), statistics.median(here)
            note = f"{browser * 1e3:.1f} ms against {own * 1e3:.1f}"
            yield f"median frame, {level}", browser / own, browser / own <= MOST_FRAME, note
        game.close()
        pygame.quit()


def slowed_rows(tab):
    clock, processor = Meter(tab), tab.page.context.new_cdp_session(tab.page)
    for level in ("delivery", "wedding-cake"):
        tab.ask(f"begin({level!r}, {LEVELS[level]}); frames({WARM_UP})")
        start = clock()
        tab.ask("for _ in range(120): app.advance(1 / 60)")
        share = SLOWDOWN * (clock() - start) / 2
        yield f"all but drawing, {level}", share, share < 1, f"share of a processor that is {SLOWDOWN} times slower"
        processor.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        tab.page.evaluate("owed = null")
        time.sleep(1)
        before = tab.ask("app.session.sim.time, time.perf_counter()")
        time.sleep(SLOW_SECONDS)
        after = tab.ask("app.session.sim.time, time.perf_counter()")
        processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        tab.wait(0)
        pace = (after[0] - before[0]) / (after[1] - before[1])
        yield f"slowed {SLOWDOWN} times, {level}", pace, pace >= LEAST_PACE, "simulated seconds for each real one"


def start_rows(tab, site):
    (site.folder / "bare.html").write_text(BARE_PAGE % next(site.folder.glob("page-*")).name)
    meter, stamps = Meter(tab), {}
    meter.session.on("Performance.metrics", lambda event: stamps.update({event["title"]: thread_time(event)}))
    times = {"": [], "bare.html": []}
    for _ in range(STARTS):
        for page, taken in times.items():
            tab.page.goto("about:blank")
            tab.page.goto(site.address + page)
            taken.append((tab.until(TITLE_TIME) / 1000, stamps.pop("title") - stamps["start"]))
    for index, clock in enumerate(("by the clock", "processor time")):
        game, bare = (statistics.median(each[index] for each in taken) for taken in times.values())
        yield f"second visit, {clock}", game / bare, game / bare <= MOST_START, f"{game:.1f} s against {bare:.1f}"


def main():
    passed = True
    with serving() as site, profiles() as start, tempfile.TemporaryDirectory() as profile:
        tab = Tab(start(profile, viewport={"width": SIZE[0], "height": SIZE[1]}), site, STAMPS).visit()
        tab.until("navigator.serviceWorker.controller !== null")
        tab.wait().ask(PLAYING)
        for rows in (frame_rows(tab), slowed_rows(tab), start_rows(tab, site)):
            for name, figure, met, note in rows:
                print(f"{'PASS' if met else 'FAIL'}  {name}: {figure:.2f} ({note})", flush=True)
                passed &= met
        tab.page.context.close()
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
