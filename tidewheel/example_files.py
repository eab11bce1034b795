"""Where the examples are: inside the package in a wheel, and at the top of a checkout."""

from pathlib import Path

_PACKAGED = Path(__file__).parent / "demo/examples"
EXAMPLES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1] / "examples"
