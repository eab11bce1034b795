"""An attempt's log, kept in the store in chunks so that workers share no disk."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import connection

from orchestration.engine.store import batches
from orchestration.models import LogChunk

# A longer log keeps this many characters from its start, and as many from its end.
KEPT_AT_EACH_END = 2_000_000
_CHUNK = 50_000
_CHUNKS_A_PAGE = 2000
_CHARACTERS_A_PAGE = 500_000
_TAIL_CHARACTERS = 2000


@dataclass(frozen=True, slots=True)
class Chunk:
    start: int
    text: str

    @property
    def stop(self) -> int:
        return self.start + len(self.text)


class LogBuffer:
    """What has been printed and not yet stored. It never holds much more than a log keeps."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._head: deque[Chunk] = deque()
        self._tail: deque[Chunk] = deque()
        self._open: list[str] = []
        self._sealed = self._length = 0

    def write(self, text: str) -> None:
        with self._lock:
            self._open.append(text)
            self._length += len(text)
            if self._length - self._sealed >= _CHUNK:
                self._seal()

    def unstored(self) -> list[Chunk]:
        with self._lock:
            self._seal()
            return [*self._head, *self._tail]

    def mark_stored(self, stop: int) -> None:
        with self._lock:
            for chunks in (self._head, self._tail):
                while chunks and chunks[0].stop <= stop:
                    chunks.popleft()

    def _seal(self) -> None:
        text = "".join(self._open)
        for offset in range(0, len(text), _CHUNK):
            chunk = Chunk(self._sealed + offset, text[offset : offset + _CHUNK])
            (self._head if chunk.start < KEPT_AT_EACH_END else self._tail).append(chunk)
        self._open, self._sealed = [], self._length
        while self._tail and self._tail[0].stop <= self._length - KEPT_AT_EACH_END:
            self._tail.popleft()


def store_chunks(attempt_id: int, chunks: Sequence[Chunk]) -> None:
    """Safe to repeat, for a worker that cannot tell whether its last try was committed."""
    with connection.cursor() as cursor:
        for batch in batches(chunks, 200):
            cursor.execute(
                f"""INSERT INTO orchestration_logchunk (attempt_id, start, stop, text)
                VALUES {", ".join(["(%s, %s, %s, %s)"] * len(batch))} ON CONFLICT DO NOTHING""",
                [value for c in batch for value in (attempt_id, c.start, c.stop, c.text)],
            )
    if chunks and chunks[-1].stop > 2 * KEPT_AT_EACH_END:
        LogChunk.objects.filter(
            attempt_id=attempt_id,
            start__gte=KEPT_AT_EACH_END,
            stop__lte=chunks[-1].stop - KEPT_AT_EACH_END,
        ).delete()


def _end_of(attempt_id: int) -> int:
    last = LogChunk.objects.filter(attempt_id=attempt_id).order_by("stop")
    return last.values_list("stop", flat=True).last() or 0


def append(attempt_id: int, text: str) -> None:
    """For an attempt that no worker writes to any more."""
    store_chunks(attempt_id, [Chunk(_end_of(attempt_id), text)])


@dataclass(frozen=True)
class LogPage:
    text: str
    next_offset: int
    more: bool


def read_page(attempt_id: int, offset: int) -> LogPage:
    chunks = LogChunk.objects.filter(attempt_id=attempt_id, stop__gt=offset).order_by("stop")
    rows = list(chunks.values_list("start", "text")[:_CHUNKS_A_PAGE])
    parts: list[str] = []
    size = 0
    for start, text in rows:
        if size >= _CHARACTERS_A_PAGE:
            return LogPage("".join(parts), offset, more=True)
        if start > offset:
            parts.append(f"\n[... {start - offset:,} characters were cut from the log here ...]\n")
        parts.append(text[max(offset - start, 0) :])
        size += len(text)
        offset = start + len(text)
    return LogPage("".join(parts), offset, more=len(rows) == _CHUNKS_A_PAGE)


def read_tail(attempt_id: int, lines: int = 8) -> str:
    text = read_page(attempt_id, max(_end_of(attempt_id) - _TAIL_CHARACTERS, 0)).text
    return "\n".join(text.rstrip().split("\n")[-lines:])


def read_all(attempt_id: int) -> str:
    pages = [read_page(attempt_id, 0)]
    while pages[-1].more:
        pages.append(read_page(attempt_id, pages[-1].next_offset))
    return "".join(page.text for page in pages)
