"""Bounds on a workflow document. `docs/workflow-file.md` states them to users."""

MAX_FILE_BYTES = 5_000_000
MAX_NODES = 10_000
MAX_NESTING = 20
# Counted after aliases are expanded, so a small file cannot unfold into a huge document.
MAX_VALUES = 400_000
MAX_EXPANDED_CHARACTERS = 20_000_000
MAX_NAME_LENGTH = 128
MAX_BRANCHES = 50
MAX_RETRIES = 1000
MAX_DURATION_DAYS = 366
# Dates outside these years are typing mistakes, and offsets from them would overflow.
MIN_YEAR = 1900
MAX_YEAR = 2999
MAX_BODY_NODES = 50
MAX_ROUNDS = 10_000
MAX_ROUNDS_AT_A_TIME = 100
MAX_WINDOW_DAYS = 92
# Of all a node's instances of one day, through one window.
MAX_WINDOW_WAITS = 50_000
