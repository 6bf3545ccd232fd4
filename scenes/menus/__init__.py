"""The title screen, and the screens that it opens before play."""
