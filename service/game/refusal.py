"""The one way in which the service says no."""

from typing import Self


class Refusal(Exception):
    """A stable `code`, a `detail` that says what to change, and a pointer to the field at fault.

    A detail never quotes a caller's text, which may be a secret.
    """

    def __init__(self, code: str, detail: str, pointer: str | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.faults = [] if pointer is None else [(pointer, detail)]

    def at(self, faults: list[tuple[str, str]]) -> Self:
        """The same refusal, with a (pointer, detail) for each of several fields."""
        self.faults = faults
        return self


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun, for a detail: `1 die`, `2 dice`, `3 chips`."""
    return f"{number} {one if number == 1 else many or one + 's'}"
