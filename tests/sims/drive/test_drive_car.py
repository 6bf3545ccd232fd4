"""The car as hardware, driven through its own inputs with no driver."""

import math

import pytest
from pytest import approx

from crewcart.core.settings import Settings
from crewcart.core.world import GRAVITY, TICK, World, ticks_in
from crewcart.sims.drive.car import follow, new_car, place, push
from crewcart.sims.drive.settings import SETTINGS
from crewcart.sims.drive.spec import RPM, Spec

WEIGHT = 1200 * GRAVITY
PEAK = math.sqrt(1.2)


class Rig:
    def __init__(self, speed=0.0, **settings):
        self.spec = Spec(Settings(SETTINGS, {"drag": 0, "cg_to_front": 1.4, **settings}))
        self.car = new_car(self.spec, speed=speed)
        self.world = World()
        self.body = self.world.add_body(self.spec.mass, self.spec.yaw_inertia)
        place(self.car, self.body)

    def run(self, seconds, **inputs):
        for key, value in inputs.items():
            setattr(self.car.inputs, key, value)
        for _ in range(ticks_in(seconds)):
            load = push(self.car, self.spec, self.body)
            self.world.advance([])
            follow(self.car, self.spec, self.body, load)
        return self.car


def test_inputs_hold_and_are_clamped():
    rig = Rig()
    rig.run(0.1, throttle=7, steer=-3, clutch=2, hold=-1, brakes=[-50, 0, 0, 0])
    car = rig.run(0.1)
    assert (car.inputs.throttle, car.inputs.steer, car.inputs.clutch, car.inputs.hold) == (1, -1, 1, 0)
    assert car.inputs.brakes == [0, 0, 0, 0]
    assert math.degrees(car.steer_angle) == approx(-35)


@pytest.mark.parametrize(("ratio", "way"), [(2.66, 1), (-2.9, -1), (0, 0)])
def test_the_ratio_sets_the_direction(ratio, way):
    speed = Rig().run(1, throttle=1, ratio=ratio).speed
    assert (speed > 3) - (speed < -3) == way
    assert way or speed == 0


def test_under_load_the_clutch_slips_by_torque_over_strength():
    rig = Rig(20, engine="electric", engine_braking=0)
    car = rig.run(2, throttle=0.5, ratio=1)
    assert car.engine - car.wheels[2].spin * 3.42 == approx(car.clutch_torque / 10, rel=1e-3)
    # The engine's and the wheels' inertia act as extra mass.
    mass = 1200 + (0.5 * 3.42**2 + 4 * 0.9) / 0.35**2
    assert car.tire_force[0] / 1200 == approx(250 * 3.42 / 0.35 / mass, rel=1e-3)


def test_the_clutch_slips_past_its_capacity():
    car = Rig(clutch_capacity=100).run(2, throttle=1, ratio=1)
    assert car.clutch_torque == approx(100)
    assert car.engine / RPM == approx(6000)


def test_a_free_engine_slows_by_its_engine_braking_and_settles_at_idle():
    rig = Rig()
    rig.run(1.5, throttle=1)
    assert rig.run(2, throttle=0).engine / RPM == approx(6000 * math.exp(-0.2 * 2), rel=1e-3)
    assert rig.run(8).engine / RPM == approx(1000)


@pytest.mark.parametrize(("differential", "ratio"), [("locked", 1), ("lsd", 1.4), (3, 3)])
def test_a_differential_holds_its_ratio(differential, ratio):
    rig = Rig(5, tire="physical", differential=differential)
    rig.car.wheels[2].ground = 0
    left, right = rig.run(1, throttle=0.3, ratio=2.66).wheels[2:]
    assert left.spin / right.spin == approx(ratio, rel=0.01)


@pytest.mark.parametrize(
    ("settings", "shares"),
    [
        ({"drive_axle": "front"}, [0.5, 0.5, 0, 0]),
        ({"drive_axle": "all"}, [0.25] * 4),
        ({"share_fl": 0.5, "share_fr": 0.5}, [1 / 6, 1 / 6, 1 / 3, 1 / 3]),
    ],
)
def test_wheels_get_their_shares_of_the_torque(settings, shares):
    car = Rig(10, **settings).run(0.5, throttle=0.5, ratio=1)
    assert [wheel.drive / (car.clutch_torque * 3.42) for wheel in car.wheels] == approx(shares)


def test_traction_helps_driving_but_not_braking():
    def after(tire, **inputs):
        return Rig(10, tire=tire, torque=1500).run(0.5, **inputs).speed

    assert after("road", throttle=1, ratio=2) > after("physical", throttle=1, ratio=2) + 2
    assert after("road", brakes=[4500] * 4) == approx(after("physical", brakes=[4500] * 4), abs=1e-6)


def test_tire_and_ground_combine_as_a_square_root():
    rig = Rig(20, tire="road", grip=0.5)
    for wheel in rig.car.wheels:
        wheel.ground = 0.18
    assert rig.run(3, brakes=[4500] * 4).tire_force[0] == approx(-0.3 * WEIGHT, rel=1e-4)


def test_physical_tires_stay_inside_their_friction_circle():
    rig = Rig(20, tire="physical")
    for tick in range(240):
        car = rig.run(TICK, steer=0.3, throttle=float(tick > 120), ratio=2, brakes=[900.0 * (tick < 120)] * 4)
        assert all(math.hypot(wheel.fx, wheel.fy) <= PEAK * wheel.load + 1e-6 for wheel in car.wheels)


def test_a_locked_wheel_loses_the_circle_share_of_its_side_grip():
    def side_force(circle):
        rig = Rig(20, tire="road", circle=circle)
        rig.car.vy = 12
        wheel = rig.run(0.1, brakes=[9000] * 4).wheels[0]
        return wheel.fy / wheel.load

    assert [side_force(0), side_force(0.85), side_force(1)] == approx([1, 0.15, 0], abs=1e-6)


def test_braking_moves_load_forward():
    car = Rig(40).run(2.5, brakes=[600] * 4)
    assert car.wheels[0].load + car.wheels[1].load - WEIGHT / 2 == approx(-car.tire_force[0] * 0.5 / 2.8, rel=1e-3)
    assert car.pitch > 0


def test_downforce_needs_a_wheel_on_the_ground():
    rig = Rig(30, downforce=1)
    rig.car.heave = 2
    car = rig.run(0.25)
    assert (car.wheels_on_ground, car.downforce) == (0, 0)
    assert car.heave_rate == approx(-GRAVITY * 0.25)


def test_four_wheel_steering_halves_the_turn():
    car = Rig(1, steers_rl="on", steers_rr="on", differential="open").run(1, steer=0.5)
    assert car.speed / -car.turning == approx(1.4 / math.tan(math.radians(17.5)), rel=1e-3)


def test_a_tall_car_rolls_over_without_the_tilt_limit_and_comes_to_rest():
    car = Rig(15, cg_height=1.1).run(6, steer=0.5)
    assert car.overturned and car.wheels_on_ground == 0
    assert car.ground_speed < 1e-6
    assert car.shell_load == approx(WEIGHT, rel=1e-3)


def test_the_tilt_limit_rights_it():
    rig = Rig(15, cg_height=1.1, tilt_limit=60)
    rolls = [abs(rig.run(TICK, steer=0.5 * (tick < 180)).roll) for tick in range(600)]
    assert math.degrees(max(rolls)) == approx(60, abs=1)
    assert rig.car.wheels_on_ground == 4


def test_aligning_torque_is_side_force_times_trail():
    car = Rig(15, pneumatic_trail=0).run(1, steer=0.1)
    assert car.steer_torque == approx(-0.03 * (car.wheels[0].fy + car.wheels[1].fy))
    assert car.steer_torque < 0


def test_hands_balance_the_aligning_torque_and_the_column_centers_when_let_go():
    rig = Rig(15, steering_feedback="on")
    held = rig.run(3, steer=1)
    angle = held.steer_angle
    assert held.steer_torque == approx(-130, rel=0.02)
    assert abs(rig.run(2, hold=0).steer_angle) < angle / 100
    assert Rig(15, steering_feedback="on", power_steering=1).run(3, steer=1).steer_angle > 1.5 * angle


def test_a_free_column_countersteers():
    rig = Rig(15, steering_feedback="on")
    rig.car.vy = 5  # sliding to the left
    assert rig.run(0.3, hold=0).steer_angle < -0.02


@pytest.mark.parametrize("axle", ["rear", "front", "all"])
def test_a_limited_slip_differential_is_no_brake_in_a_tight_turn(axle):
    def speed(kind, start, **inputs):
        return Rig(start, drive_axle=axle, differential=kind).run(1, steer=1, **inputs).speed

    assert [speed("lsd", 2), speed(1.1, 2)] == approx([speed("open", 2)] * 2)
    # Moving all its torque across wheels that turn at 1.5 to 1 wastes 0.5 / 1.25 of the power.
    gently = {"throttle": 0.15, "ratio": 2.66, "clutch": 0.06}
    assert 0.5 < speed("lsd", 0, **gently) / speed("open", 0, **gently) < 1


def test_a_vanishing_share_of_the_torque_does_not_upset_the_center_differential():
    car = Rig(share_fl=1e-20, share_rr=1e-50).run(0.2, throttle=1, ratio=2.66, brakes=[450] * 4)
    assert all(abs(wheel.spin) < 50 for wheel in car.wheels)
