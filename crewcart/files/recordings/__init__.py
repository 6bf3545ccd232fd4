"""Recordings: a run's setup and tape as JSON, with keyframes that make it the same run on any computer."""

from crewcart.files.recordings.document import RECORDING_FORMAT, RECORDING_SUFFIX, Recording, read_recording
from crewcart.files.recordings.replaying import Replay, replay
from crewcart.files.recordings.saving import encode_recording

__all__ = [
    "RECORDING_FORMAT",
    "RECORDING_SUFFIX",
    "Recording",
    "Replay",
    "encode_recording",
    "read_recording",
    "replay",
]
