"""Recordings: a run's setup and tape as JSON, with keyframes that make it the same run on any computer."""

from crewcart.files.recordings.document import RECORDING_SUFFIX, Recording, decoding, read_recording
from crewcart.files.recordings.playback import Replay, replay, replaying
from crewcart.files.recordings.saving import encode_recording, encoding

__all__ = [
    "RECORDING_SUFFIX",
    "Recording",
    "Replay",
    "decoding",
    "encode_recording",
    "encoding",
    "read_recording",
    "replay",
    "replaying",
]
