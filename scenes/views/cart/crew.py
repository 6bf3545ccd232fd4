"""The crew as puppets: a cached torso on jointed limbs, so that any pose costs a few lines."""

import math
from typing import Literal, NamedTuple

from pygame import Rect

from crewcart.yard import walking
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas, turned
from scenes.views.cart import pictures
from scenes.views.cart.cart import HANDLE_HEIGHT
from ui import theme
from ui.painter import Painter

Pose = walking.Pose | Literal["carry", "throw", "catch", "ride", "brace", "haul", "fly", "sprawl"]
HEIGHT = 1.68  # to the top of the hat
CHEER_ROOM = 0.4  # and above it, for the hops of a cheer
GRIP_REACH = 0.4  # from a gripping player's feet to their hands
_STRIDE = 2.1  # meters for a step with each foot, at a run
_SHUFFLE = 1.1  # and beside the cart
_THIGH = 0.24
_FOREARM = 0.21
_EASING = 22.0
_LEAN_STEP = 9  # degrees: each angle is a picture to make
_TROUSERS = theme.rgb("#243449")
_MIDDLE = 0.8  # the height about which a flying player spins
_FACES = {
    **dict.fromkeys(("push", "pull", "throw", "brace", "haul"), "strain"),
    **dict.fromkeys(("fall", "catch", "fly"), "gasp"),
    **dict.fromkeys(("climb", "hang"), "back"),
    **dict.fromkeys(("cheer", "ride"), "joy"),
    "sprawl": "dizzy",
}


class Stance(NamedTuple):
    """Meters forward of and above the feet's place; `lean` is degrees forward. Each pair is far, then near."""

    hip: Point
    lean: float
    feet: tuple[Point, Point]
    hands: tuple[Point, Point]


def _steps(phase: float, size: float, behind: float = 0.0, apart: float = 0.0) -> tuple[Point, Point]:
    sin, cos = math.sin(phase) * size, math.cos(phase) * size
    return (behind + apart - sin, max(0.0, -cos) * 0.7), (behind - apart + sin, max(0.0, cos) * 0.7)


def stance(pose: Pose, phase: float, pace: float, clock: float) -> Stance:
    """`phase` is the step cycle in radians, and `pace` runs from 0 at rest to 1."""
    bob, swing = abs(math.cos(phase)) * pace, math.sin(phase)
    grip = (GRIP_REACH + 0.04, HANDLE_HEIGHT), (GRIP_REACH - 0.08, HANDLE_HEIGHT)
    apart = 1 - pace
    match pose:
        case "walk":
            hands = (0.06 + 0.3 * swing, 0.66 + 0.08 * swing), (0.06 - 0.3 * swing, 0.66 - 0.08 * swing)
            return Stance((0, 0.44 + 0.07 * bob), 9, _steps(phase, 0.32 * pace), hands)
        case "jump":
            return Stance((0, 0.5), 0, ((0.22, 0.24), (-0.16, 0.02)), ((0.38, 1.2), (-0.4, 0.72)))
        case "fall":
            return Stance((0, 0.5), 0, ((0.2, 0.04), (-0.18, 0.14)), ((0.44, 1.1), (-0.46, 1.12)))
        case "climb" | "hang":
            feet = (0.14, 0.14 + 0.14 * swing), (-0.14, 0.14 - 0.14 * swing)
            return Stance((0, 0.52), 0, feet, ((0.33, 1.16 - 0.16 * swing), (-0.33, 1.16 + 0.16 * swing)))
        case "push":
            return Stance((-0.14, 0.42 + 0.02 * bob), 27, _steps(phase, 0.2 * pace, -0.27, 0.2 * apart), grip)
        case "pull":
            return Stance((0.04, 0.4 + 0.02 * bob), -18, _steps(phase, 0.18 * pace, 0.18, 0.13 * apart), grip)
        case "hold":
            return Stance((0, 0.48 + 0.03 * bob), 0, _steps(phase, 0.22 * pace, 0, 0.11 * apart), grip)
        case "cheer":
            hop, wave = 0.38 * abs(math.sin(clock * 6)), 0.08 * math.sin(clock * 12)
            feet = (0.15, hop * 1.2), (-0.15, hop * 1.2)
            return Stance((0, 0.48 + hop), 0, feet, ((0.44 + wave, 1.28 + hop), (-0.44 - wave, 1.28 + hop)))
        case "carry":
            hands = (0.4, 1.56), (-0.4, 1.56)
            return Stance((0, 0.4 + 0.03 * bob), 0, _steps(phase, 0.26 * pace, 0, 0.16 * apart), hands)
        case "throw":
            return Stance((0.08, 0.46), 18, ((0.3, 0), (-0.34, 0.14)), ((0.74, 1.3), (0.62, 1.16)))
        case "catch":
            reach = 0.05 * math.sin(clock * 14)
            hands = (0.52, 1.46 + reach), (-0.52, 1.46 - reach)
            return Stance((0, 0.42), -9, _steps(phase, 0.26 * pace, 0, 0.2 * apart), hands)
        case "ride":
            sway = 0.1 * math.sin(clock * 5)
            return Stance((0, 0.4), 0, ((0.24, 0), (-0.24, 0)), ((0.56, 0.86 + sway), (-0.56, 0.86 - sway)))
        case "brace":
            return Stance((-0.08, 0.32), 18, ((0.16, 0), (-0.36, 0)), ((0.5, 0.66), (0.44, 0.46)))
        case "haul":
            heave = 0.07 * math.sin(clock * 7)
            hands = (0.38, 1.42 + heave), (0.38, 1.16 + heave)
            return Stance((-0.04, 0.4 + heave), -18, ((0.3, 0), (0.06, 0)), hands)
        case "fly":
            flail = 0.16 * math.sin(clock * 26)
            feet = (0.34, 0.14 + flail), (-0.34, 0.14 - flail)
            return Stance((0, 0.5), 0, feet, ((0.56, 1.2 - flail), (-0.56, 1.2 + flail)))
        case "sprawl":
            return Stance((0, 0.1), -18, ((0.5, 0.1), (0.36, 0)), ((0.3, 0.3), (-0.5, 0.1)))
    breath = 0.012 * math.sin(clock * 2.5)
    return Stance((0, 0.49 + breath), 0, ((0.11, 0), (-0.11, 0)), ((0.28, 0.52 + breath), (-0.27, 0.52 + breath)))


def _pace(speed: float) -> float:
    return min(1.0, abs(speed) / 0.8)


def _mixed(old: Point, new: Point, share: float) -> Point:
    return old[0] + (new[0] - old[0]) * share, old[1] + (new[1] - old[1]) * share


def _joint(start: Point, end: Point, bone: float, bend: int) -> Point:
    """The knee or elbow between two bones of one length."""
    across, up = end[0] - start[0], end[1] - start[1]
    span = math.hypot(across, up) or 1e-6
    out = bend * math.sqrt(max(0.0, bone * bone - span * span / 4)) / span
    return start[0] + across / 2 - up * out, start[1] + up / 2 + across * out


class Actor:
    """What one player's picture remembers between frames."""

    def __init__(self, seat: int, pose: Pose = "stand", walked: float = 0.0, speed: float = 0.0) -> None:
        self.seat = seat
        self.pose = pose
        self.phase = seat * 1.3 + math.tau * walked / _SHUFFLE
        self._clock = seat * 0.9
        self._crouch = 0.0
        self._sleeves = theme.SEAT_COLORS[seat], theme.mix(theme.SEAT_COLORS[seat], theme.WHITE, 0.25)
        self.stance = stance(pose, self.phase, _pace(speed), self._clock)

    def land(self) -> None:
        self._crouch = 0.2

    def animate(self, pose: Pose, speed: float, seconds: float, *, frozen: bool = False, calm: bool = False) -> bool:
        """`speed` is forward over the floor, or up a ladder. Returns whether a foot came down.

        While `frozen` the feet keep their place in the cycle, but a newly chosen pose is still taken up.
        """
        self.pose = pose
        before = self.phase
        if not frozen:
            self._clock += 0.0 if calm else seconds
            stride = _STRIDE if pose == "walk" or abs(speed) > 3 else _SHUFFLE
            self.phase += math.tau * max(-4.0, min(4.0, speed / stride)) * seconds
        self._crouch *= math.exp(-12 * seconds)
        new, old = stance(pose, self.phase, _pace(speed), self._clock), self.stance
        share = 1 - math.exp(-_EASING * seconds)
        quick = 1 - (1 - share) ** 2
        self.stance = Stance(
            _mixed(old.hip, (new.hip[0], new.hip[1] - self._crouch), quick),
            old.lean + (new.lean - old.lean) * share,
            (_mixed(old.feet[0], new.feet[0], quick), _mixed(old.feet[1], new.feet[1], quick)),
            (_mixed(old.hands[0], new.hands[0], quick), _mixed(old.hands[1], new.hands[1], quick)),
        )
        return before // math.pi != self.phase // math.pi

    def draw(self, canvas: WorldCanvas, x: float, y: float, facing: int, *, face: str = "", spin: float = 0) -> None:
        """`spin` turns the whole figure, in degrees counterclockwise."""
        own_hip, lean, feet, hands = self.stance
        lean = round(lean / _LEAN_STEP) * _LEAN_STEP
        on_ladder, tilt = self.pose in ("climb", "hang"), spin - lean * facing

        def place(ahead: float, up: float) -> Point:
            return turned((facing * ahead, up - _MIDDLE), spin, (x, y + _MIDDLE))

        hip = place(*own_hip)

        def arm(index: int) -> None:
            shoulder = turned((facing * (-0.14 if index else 0.14), 0.39), tilt, hip)
            hand = place(*hands[index])
            forward = facing * (hand[0] - shoulder[0]) > 0 or self.pose == "walk"
            elbow = _joint(shoulder, hand, _FOREARM, -facing if forward else facing)
            canvas.limb(shoulder, elbow, hand, (theme.INK, 0.165), (self._sleeves[index], 0.1))
            canvas.stamp(pictures.GLOVE, hand)

        arm(0)
        for side, (ahead, up) in ((0.08, feet[0]), (-0.08, feet[1])):
            toes = -facing if on_ladder and side < 0 else facing
            top, ankle = place(own_hip[0] + side, own_hip[1]), place(ahead, up + 0.1)
            canvas.limb(top, _joint(top, ankle, _THIGH - 0.03, toes), ankle, (_TROUSERS, 0.165))
            canvas.stamp(pictures.BOOT, place(ahead, up), spin, facing=toes)
        face = face or _FACES.get(self.pose) or ("blink" if self._clock % 3.7 > 3.58 else "calm")
        # The shape on the chest must stay in sight, so the near arm goes behind unless it reaches across.
        reaching = self.pose == "walk"
        if not reaching:
            arm(1)
        canvas.stamp(pictures.figure(self.seat, face), hip, tilt, facing=facing)
        if reaching:
            arm(1)


def draw_portrait(ui: Painter, rect: Rect, seat: int) -> None:
    canvas = WorldCanvas(
        ui, (rect.centerx, rect.bottom - rect.height / 20), min(rect.height / (HEIGHT + 0.15), rect.width / 1.2)
    )
    canvas.stamp(pictures.SHADOW, (0, 0))
    Actor(seat).draw(canvas, 0, 0, 1, face="joy")
