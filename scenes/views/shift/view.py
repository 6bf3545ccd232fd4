"""A night shift's route in play."""

from scenes.views.freight.view import FreightView


class ShiftView(FreightView):
    pass
