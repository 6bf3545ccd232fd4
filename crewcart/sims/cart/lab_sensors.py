"""What the labs share: no crew, a clock that waits for Run, and sensors that the teacher can make noisy."""

from abc import abstractmethod
from dataclasses import replace

from crewcart.core import seeded
from crewcart.core.channels import Channel
from crewcart.core.commands import Command
from crewcart.core.level import Level
from crewcart.core.settings import Settings
from crewcart.core.simulation import Simulation, State
from crewcart.core.translation import tr_later


def with_noise(channel: Channel) -> Channel:
    return replace(channel, key=f"{channel.key}_noisy", label=tr_later("{label} with noise", label=channel.label))


class LabWithSensors(Simulation[State]):
    players = 0
    sensed: tuple[str, ...]  # the positions and velocities that pupils read: the noisy ones, if there is noise

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.waiting = True
        self.hides_answers = settings.is_on("hide_answers")
        self.noise = settings.number("noise")
        self._noise_key = self.noise_key(settings)

    @staticmethod
    @abstractmethod
    def noise_key(settings: Settings) -> str:
        """Two runs get the same noise if this is the same. Recordings and printed answer keys rely on its form."""

    def sensor_error(self, channel: str, tick: int) -> float:
        return self.noise * seeded.normal(self._noise_key, channel, tick)

    def control(self, command: Command) -> None:
        """There is no crew to take one."""
