from crewcart import catalog
from crewcart.core.run import play
from scenes.state.attempts import Attempt


def test_a_log_that_has_dropped_its_start_does_not_count_as_the_run_exported():
    attempt = Attempt(play(catalog.setup("delivery"), seconds=101))
    assert attempt.csv("plain").saved is None
    attempt.csv("plain", rate=20).saved()
    assert not attempt.unexported
