"""A route's present state in words, for those who cannot make out the picture."""

from crewcart.sims.freight.simulation import Freight
from scenes.views.freight import keys
from scenes.views.freight.captions import machine_words
from scenes.views.freight.guide import markers, must_brake
from scenes.views.freight.hud import minutes


def describe(sim: Freight) -> str:
    course, state, cart, score = sim.course, sim.state, sim.state.cart, sim.score
    if sim.finished:
        return f"Delivered. Value: {score.value} of {course.value}. Stars: {score.stars}. Score: {score.points}."

    def place(x: float) -> str:
        return f"{x - cart.x:.0f} m ahead" if x >= cart.x else f"{cart.x - x:.0f} m behind"

    lines = ["Brake now!"] if must_brake(sim) else []
    lines += [
        f"{body.name} is slipping!" for body, item in zip(sim.bodies[1:], state.items, strict=False) if item.slipping
    ]
    lines.append(f"Cart: {cart.v:.1f} m/s, dock {place(course.dock)}.")
    lines.append(f"Aboard: {score.value} of {course.value}. Time left: {minutes(score.seconds_left)}.")
    lines += [f"Player {player.seat}: {keys.status(sim, player)}, {place(player.x)}." for player in state.players]
    nearest = {marker.word: marker for marker in sorted(markers(course, state), key=lambda each: -abs(each.x - cart.x))}
    lines += [f"{word}: {place(marker.x)}." for word, marker in nearest.items()]
    for machine, now in zip(course.machines, state.machines, strict=True):
        if not now.done and 0 < machine.x - cart.x < 25:
            name, words = machine.kind.replace("-", " ").capitalize(), machine_words(sim, machine, now)[0]
            lines.append(f"{name}: {place(machine.x)}. {words}".strip())
    return " ".join(lines)
