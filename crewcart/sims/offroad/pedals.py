"""Who is driving: cruise control, or the players with throttle and brake."""

from dataclasses import dataclass, field

from crewcart.core.commands import KEYS, Command, Control
from crewcart.core.translation import tr_later
from crewcart.core.world import TICK

CONTROLS = (
    Control("throttle", tr_later("Takes over from cruise control. 1 asks for a force equal to the weight."), 0, 1),
    Control("brake", tr_later("Takes over too, and cuts the drive. 1 asks all four wheels for the weight."), 0, 1),
    Control("cruise", tr_later("1 hands back to cruise control; 0 takes over."), 0, 1, whole=True),
)
_TRIM_RATE = 0.2  # of full throttle each second: slow enough to stop just short of wheelspin


@dataclass
class Pedals:
    cruising: bool = True
    set_throttle: float = 0.0  # where the up and down keys, or a plan, left it
    set_brake: float = 0.0
    held: dict[tuple[int, str], float] = field(default_factory=dict)

    def pressure(self, key: str) -> float:
        return max((value for (_, name), value in self.held.items() if name == key), default=0.0)

    @property
    def throttle(self) -> float:
        return max(self.set_throttle, self.pressure("right"))

    @property
    def brake(self) -> float:
        return max(self.set_brake, self.pressure("left"))

    def take(self, command: Command, present_throttle: float) -> None:
        """Trimming starts from `present_throttle`, so that taking over does not jerk."""
        name, value = command.control, float(command.value)
        if name in KEYS:
            self.held[command.player, name] = value
            if not value:
                return
        if name in ("grip", "cruise"):
            self.cruising, self.set_throttle, self.set_brake = bool(value), 0.0, 0.0
            return
        if name == "throttle":
            self.set_throttle = value
        elif name == "brake":
            self.set_brake = value
        elif name == "left":
            self.set_throttle = 0.0
        elif name in ("up", "down") and self.cruising:
            self.set_throttle = min(max(present_throttle, 0.0), 1.0)
        self.cruising = False

    def advance(self) -> None:
        if self.held and not self.cruising:
            change = (self.pressure("up") - self.pressure("down")) * _TRIM_RATE * TICK
            self.set_throttle = min(max(self.set_throttle + change, 0.0), 1.0)
