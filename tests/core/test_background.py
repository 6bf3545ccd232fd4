import threading

from crewcart.core import background


def test_work_waits_for_the_end_of_a_frame(monkeypatch):
    monkeypatch.setattr(background, "_LONGEST_WAIT", 60)
    turns, done = background.FramePriority(), threading.Event()
    with turns.frame():
        threading.Thread(target=turns.between_frames, args=(done.set,)).start()
        assert not done.wait(0.05)
    assert done.wait(30)


def test_a_frame_that_waits_for_the_work_does_not_hang():
    turns, done = background.FramePriority(), threading.Event()
    with turns.frame():
        threading.Thread(target=turns.between_frames, args=(done.set,)).start()
        assert done.wait(30)


def test_frames_with_no_rest_between_them_leave_the_work_some(monkeypatch):
    monkeypatch.setattr(background, "_LEAST_REST", 30)
    turns, rests = background.FramePriority(), []
    monkeypatch.setattr(background.time, "sleep", rests.append)

    def two_frames():
        for _ in range(2):
            with turns.frame():
                pass

    two_frames()
    assert rests == []
    turns.between_frames(two_frames)
    assert len(rests) == 2
