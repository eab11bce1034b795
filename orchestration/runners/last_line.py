"""The last non-empty line of a stream, in bounded memory."""


class LastLine:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        # None stands for a line over the limit.
        self._finished: bytes | None = b""
        self._open = bytearray()
        self._open_is_blank = True

    def feed(self, chunk: bytes) -> None:
        head, newline, rest = chunk.partition(b"\n")
        self._extend(head)
        if not newline:
            return
        self._finish()
        whole, _, tail = rest.rpartition(b"\n")
        if last_character := len(whole.rstrip()):
            self._extend(whole[whole.rfind(b"\n", 0, last_character) + 1 :].partition(b"\n")[0])
            self._finish()
        self._extend(tail)

    def text(self) -> str | None:
        """The line, once the stream has ended; None if it is longer than the limit."""
        self._finish()
        if self._finished is None:
            return None
        return self._finished.decode(errors="replace").replace("\0", "\ufffd")

    def _extend(self, piece: bytes) -> None:
        self._open_is_blank = self._open_is_blank and not piece.strip()
        # Two more than the limit tell a line that is too long from one that ends in \r.
        self._open += piece[: self._limit + 2 - len(self._open)]

    def _finish(self) -> None:
        if not self._open_is_blank:
            line = bytes(self._open.removesuffix(b"\r"))
            self._finished = line if len(line) <= self._limit else None
        self._open.clear()
        self._open_is_blank = True
