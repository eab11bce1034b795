"""One HTTP request."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from orchestration.rules.placeholders import shorten
from orchestration.runners.tasks.program import Keys, Refusal, Task, cause_of, say
from orchestration.runners.urls import Url

_CONNECT_SECONDS = 30
_LOGGED_CHARACTERS = 2000


def run(task: Task) -> Keys:
    try:
        with send(task) as response:
            words = status_of(response)
            if not is_expected(response, task.request["status"]):
                start = _start_of(response)
                raise Refusal(f"The answer was {words}{f': {start}' if start else '.'}")
            text = read(response, task.request["limit"])
    except httpx.HTTPError as error:
        raise Refusal(f"The request failed: {cause_of(error)}") from None
    say(f"{words}\n{shorten(text, _LOGGED_CHARACTERS)}")
    return {"result": text, "words": words}


def _client(base: Url | None, seconds: float | None) -> httpx.Client:
    return httpx.Client(
        auth=(base.user, base.password) if base and base.user else None,
        headers={"User-Agent": "Tidewheel"},
        timeout=httpx.Timeout(seconds, connect=_CONNECT_SECONDS),
        verify=ssl.create_default_context(),
    )


def _joined(base: Url, rest: str) -> str:
    path, _, query = rest.partition("?")
    whole = f"{base.path.rstrip('/')}/{path.lstrip('/')}" if path else base.path
    queries = "&".join(filter(None, [base.query, query]))
    return f"{base.scheme}://{base.place}{whole}{f'?{queries}' if queries else ''}"


@contextmanager
def send(task: Task, seconds: float | None = None) -> Iterator[httpx.Response]:
    """It follows a redirect only to the same host, since any header may hold a secret."""
    keys = task.request
    base = task.url(keys["connection"]) if keys["connection"] else None
    headers = {name: value.encode() for name, value in keys["headers"].items()}
    with _client(base, seconds) as client:
        request = client.build_request(
            keys["method"],
            _joined(base, keys["url"]) if base else keys["url"],
            headers=[(name.encode(), value) for name, value in headers.items()],
            content=keys["body"].encode() or None,
        )
        response = client.send(request, stream=True)
        for _ in range(client.max_redirects):
            following = response.next_request
            if not following or response.status_code in keys["status"]:
                break
            if following.url.host != request.url.host or following.method != request.method:
                break
            if (request.url.scheme, following.url.scheme) == ("https", "http"):
                break
            response.close()
            response = client.send(following, stream=True)
        yield response


def reach(url: Url) -> None:
    with _client(url, _CONNECT_SECONDS) as client:
        if (response := client.head(_joined(url, ""))).status_code == httpx.codes.UNAUTHORIZED:
            raise Refusal(f"It answers {status_of(response)}.")


def status_of(response: httpx.Response) -> str:
    words = f"{response.status_code} {response.reason_phrase}".strip()[:100]
    following = response.next_request
    return f"{words}, to {following.url.host}{following.url.path[:200]}" if following else words


def is_expected(response: httpx.Response, statuses: list[int]) -> bool:
    return response.status_code in statuses if statuses else response.is_success


def _start_of(response: httpx.Response) -> str:
    start = next(response.iter_text(_LOGGED_CHARACTERS), "")
    say(f"{start}{'…' * (len(start) == _LOGGED_CHARACTERS)}")
    line = " ".join(start.split())
    return shorten(line, 300)


def read(response: httpx.Response, limit: int) -> str:
    pieces, size = [], 0
    for piece in response.iter_text():
        pieces.append(piece)
        if (size := size + len(piece.encode(errors="replace"))) > limit:
            raise Refusal("The response is over 2 MB, which is the most that a result can hold.")
    return "".join(pieces).removeprefix("\ufeff")
