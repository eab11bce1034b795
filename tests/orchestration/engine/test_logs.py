import pytest

from orchestration.engine import logs
from orchestration.models import LogChunk

pytestmark = pytest.mark.django_db


@pytest.fixture
def attempt_id(site):
    site.publish("nodes: {a: {type: virtual}}")
    return site.start(site.instance("a")).attempt_id


def store(attempt_id, buffer):
    chunks = buffer.unstored()
    logs.store_chunks(attempt_id, chunks)
    buffer.mark_stored(chunks[-1].stop)


def test_a_reader_goes_on_where_it_stopped_and_a_repeated_write_adds_nothing(attempt_id):
    buffer = logs.LogBuffer()
    buffer.write("één\n")
    logs.store_chunks(attempt_id, buffer.unstored())
    first = logs.read_page(attempt_id, 0)
    buffer.write("twee\n")
    store(attempt_id, buffer)
    assert (first.text, logs.read_page(attempt_id, first.next_offset).text) == ("één\n", "twee\n")
    assert logs.read_all(attempt_id) == "één\ntwee\n"


@pytest.mark.parametrize("store_every", [1, 200])
def test_a_long_log_keeps_its_head_and_tail_and_states_the_cut(attempt_id, store_every):
    buffer = logs.LogBuffer()
    for number in range(1, 201):
        buffer.write(f"<{number:03}>".ljust(50_000, "x"))
        assert sum(len(chunk.text) for chunk in buffer.unstored()) <= 2 * logs.KEPT_AT_EACH_END
        if number % store_every == 0:
            store(attempt_id, buffer)
    text = logs.read_all(attempt_id).replace("x", "")
    assert text.startswith("<001><002>")
    assert "<040>\n[... 6,000,000 characters were cut from the log here ...]\n<161>" in text
    assert text.endswith("<200>")
    assert LogChunk.objects.count() == 80
