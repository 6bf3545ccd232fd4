"""The real game, started as `game.py` starts it, with a busy user at the keys. Each line printed is work done.

Usage: player.py GROUP [crash]. Saving is hurried, so that a kill at a random moment often lands inside a write.
"""

import sys

from crewcart import catalog
from crewcart.core.commands import Command
from crewcart.lesson.codes import ClassCode
from scenes import launch
from scenes.kit import routes
from scenes.shell import autosave
from scenes.shell.app import App
from scenes.state.exports import Export

HURRY = 30
CODE = ClassCode(77)


def main() -> None:
    autosave.SAVE_EVERY /= HURRY
    frame, frames = App.frame, 0

    def busy_frame(app: App, seconds: float) -> None:
        nonlocal frames
        frames += 1
        classroom = app.workspace.classroom
        if frames == 1:
            classroom.join(CODE, int(sys.argv[1]))
        classroom.investigation.conclusion = str(frames)
        if frames % 20 == 1:
            app.set_stack([])
            app.push(routes.Play(app.workspace.session(catalog.setup("lab"))))
            app.session.resume()
        elif frames % 20 == 14:
            app.push(routes.Preferences())
        app.session.give(Command(0, "set:force", float(frames)))
        app.export(Export("table", ".csv", lambda: b"1,2\n" * 1000))
        if "crash" in sys.argv and frames == 10:
            raise RuntimeError("boom")
        frame(app, seconds)
        print(frames, app.session.attempt.id, app.session.sim.time, flush=True)

    App.frame = busy_frame
    launch.open_title((1024, 600))


if __name__ == "__main__":
    main()
