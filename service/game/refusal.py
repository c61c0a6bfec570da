"""The one way in which the service says no."""


class Refusal(Exception):
    """A stable `code`, a `detail` that says what to change, and a pointer to the field at fault.

    A detail never quotes a caller's text, which may be a secret.
    """

    def __init__(self, code: str, detail: str, pointer: str | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.faults = [] if pointer is None else [(pointer, detail)]


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun, for a detail: `1 die`, `2 dice`, `3 chips`."""
    return f"{number} {one if number == 1 else many or one + 's'}"
