import pygame

from ui.draw.wipe import Wipe


def test_the_old_screen_gives_way_from_the_top_behind_a_soft_edge():
    screen = pygame.Surface((40, 240))
    screen.fill("white")
    wipe, tops = Wipe(screen), []
    for _ in range(4):
        screen.fill("black")
        assert wipe.draw(screen)
        column = [screen.get_at((9, y)).r for y in range(240)]
        assert column == sorted(column)
        assert len(set(column)) > 10
        tops.append(column.count(0))
        wipe.seconds_left -= 0.0401
    assert tops == [0, 60, 120, 180]
    assert not wipe.draw(screen)
