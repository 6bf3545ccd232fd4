"""The window itself: its loop, events and messages, and saving and opening files."""
