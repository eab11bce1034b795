from contextlib import ExitStack

import pytest

from tests.support.services import MissingProgram

pytest.register_assert_rewrite(
    "tests.faults.promise", "tests.faults.simulation", "tests.faults.journal"
)


@pytest.fixture
def or_skip():
    """Enters a context until the test ends, or skips the test if a program is missing."""

    def enter(context):
        try:
            return stack.enter_context(context)
        except MissingProgram as missing:
            pytest.skip(str(missing))

    with ExitStack() as stack:
        yield enter
