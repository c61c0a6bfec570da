class Refusal(Exception):
    """A request that changes nothing. Its text is a sentence for whoever made it."""

    def __init__(self, sentence: str, status: int = 409) -> None:
        super().__init__(sentence)
        self.status = status
