"""The one error that means "the input is wrong", and the limits on input."""

from crewcart.core.translation import localized

MAX_FILE_BYTES = 20_000_000
MAX_TABLE_ROWS = 200_000
MAX_RUN_SECONDS = 2 * 60 * 60
MAX_TRIALS = 1_000
MAX_NESTING = 32


class InputError(ValueError):
    """Bad input. The message names the file, row or setting, what is wrong and what is accepted."""

    def __init__(self, message: str = "") -> None:
        super().__init__(localized(message))


def quoted(value: object) -> str:
    """What the user gave, cut short enough to stand in a message."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:37] + "...")
