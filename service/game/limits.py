"""The numbers that bound a game."""

MIN_PLAYERS = 2
MAX_PLAYERS = 100
STARTING_CHIPS = 3
MAX_CHIPS = 2_000
# With many more, the pot comes back so often that the game never ends.
MAX_CHIPS_TAKE_POT = 300
MAX_DICE = 3
# Three wilds have a rule of their own, so a take is of one chip or two.
MAX_OWED = 2
# These two keep every number in an answer exact in JavaScript.
MAX_CHIP_VALUE = 10**12
MAX_STEP = 2**53 - 1
# Half of the prize.
MAX_FEE_BASIS_POINTS = 5_000
MAX_FEE_CAP = 10**15
# Keeps the state of a game with receipts well within the largest body.
MAX_RECORDED_TAKES = 2_000
