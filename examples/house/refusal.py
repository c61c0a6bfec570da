class Refusal(Exception):
    """A request that changes nothing. `code` is for a program, and its text for a person."""

    def __init__(self, code: str, sentence: str, status: int = 409) -> None:
        super().__init__(sentence)
        self.code, self.status = code, status
