"""One workspace of the server that TIDEWHEEL_URL and TIDEWHEEL_TOKEN name."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

import typer

from orchestration.spec.fields import suggest
from tidewheel.cli.output import BAD_INPUT, CONFLICT, NO_ACCESS, note, refuse

if TYPE_CHECKING:
    import httpx

URL, TOKEN, WORKSPACE = "TIDEWHEEL_URL", "TIDEWHEEL_TOKEN", "TIDEWHEEL_WORKSPACE"

WorkspaceName = Annotated[
    str | None,
    typer.Option(
        "--workspace",
        "-w",
        metavar="NAME",
        envvar=WORKSPACE,
        help="Needed if the token sees several.",
    ),
]

_EXAMPLE = "https://tidewheel.example.com"
_PAGE = 500
_RESTART_SECONDS = 60


class Refused(Exception):
    def __init__(self, message: str, status: int = NO_ACCESS, setting: str = URL) -> None:
        super().__init__(" ".join(message.split()))
        self.status = status
        # The one to look at first, if this came while connecting.
        self.setting = setting


class Away(Refused):
    """It may be back in a moment."""


class Server:
    def __init__(self, http: "httpx.Client", url: str, token: str, workspace: str | None) -> None:
        self._http, self.url, self._token = http, url, token
        # A long wait outlives a restart of the server.
        self.patient = False
        seen = self._send("GET", "workspaces/")
        if not isinstance(seen, list) or not all(isinstance(w, dict) and "id" in w for w in seen):
            raise self._stranger()
        self.workspace = _choose(seen, workspace)
        self._prefix = f"workspaces/{int(self.workspace['id'])}/"

    def get(self, path: str, **query: Any) -> Any:
        given = {key: value for key, value in query.items() if value not in (None, [])}
        give_up = time.monotonic() + _RESTART_SECONDS
        while True:
            try:
                return self._send("GET", self._prefix + path, params=given)
            except Away:
                if not self.patient or time.monotonic() > give_up:
                    raise
                time.sleep(1)

    def post(self, path: str, **body: Any) -> Any:
        return self._send("POST", self._prefix + path, json=body)

    def put(self, path: str, **body: Any) -> Any:
        return self._send("PUT", self._prefix + path, json=body)

    def each(self, path: str, page: int = _PAGE, **query: Any) -> Iterator[dict[str, Any]]:
        """The rows of a list, which is fetched a page at a time."""
        offset, size = 0, min(page, _PAGE)
        while True:
            found = self.get(path, limit=size, offset=offset, **query)
            yield from found["results"]
            if not found["next"]:
                return
            offset += size

    def link(self, page: str) -> str:
        return f"{self.url}/w/{self.workspace['id']}/{page}"

    @cached_property
    def workflows(self) -> dict[str, dict[str, Any]]:
        return {each["name"]: each for each in self.get("workflows/")}

    def workflow(self, name: str) -> dict[str, Any]:
        if name not in self.workflows:
            hint = suggest(name, self.workflows)
            refuse(f"The workspace '{self.workspace['name']}' has no workflow '{name}'.{hint}")
        return self.workflows[name]

    def node(self, label: str) -> dict[str, Any]:
        workflow, _, name = label.partition("/")
        found = self.each("nodes/", workflow=self.workflow(workflow)["id"])
        nodes = {node["name"]: node for node in found}
        if name not in nodes:
            refuse(f"'{workflow}' has no published node '{name}'.{suggest(name, nodes)}")
        return nodes[name]

    def _send(self, method: str, path: str, **options: Any) -> Any:
        import httpx

        try:
            response = self._http.request(method, path, **options)
        except httpx.RequestError as error:
            cause = self._masked(str(error) or type(error).__name__).rstrip(".")
            raise Away(f"No answer from {self.url}: {cause}. Check TIDEWHEEL_URL.") from None
        status = response.status_code
        if 300 <= status < 400:
            target = self._masked(response.headers.get("Location", "").partition("?")[0])
            raise Refused(
                f"{self.url} redirects to {target}, where the token is not sent. "
                "Set TIDEWHEEL_URL to the server's own address."
            )
        if status >= 500:
            raise Away(f"The server at {self.url} is in trouble: it answers {status}.")
        try:
            answer = response.json()
        except ValueError:
            raise self._stranger(status) from None
        if response.is_success:
            return answer
        if not isinstance(answer, dict) or not {"code", "message"} <= answer.keys():
            raise self._stranger(status)
        if status == 401:
            message = f"{self.url} refuses {TOKEN}: it is wrong, expired or revoked."
            raise Refused(message, setting=TOKEN)
        ending = {403: NO_ACCESS, 409: CONFLICT, 429: NO_ACCESS}.get(status, BAD_INPUT)
        raise Refused(self._masked(str(answer["message"])), ending)

    def _stranger(self, status: int = 200) -> Refused:
        return Refused(
            f"{self.url} does not answer as Tidewheel does (status {status}). Check TIDEWHEEL_URL."
        )

    def _masked(self, text: str) -> str:
        return text.replace(self._token, "***")[:2000]


def _choose(seen: list[dict[str, Any]], name: str | None) -> dict[str, Any]:
    if not seen:
        raise Refused(
            "This token sees no workspace. Ask an admin for a role in one.", setting=TOKEN
        )
    named = [each for each in seen if each["name"] == name]
    found = named if name else [each for each in seen if not each.get("archived")] or seen
    if len(found) != 1:
        names = ", ".join(sorted(each["name"] for each in seen)[:20]) + ", ..." * (len(seen) > 20)
        problem = f"no workspace '{name}'" if name else "several workspaces"
        message = f"This token sees {problem}. Set --workspace or TIDEWHEEL_WORKSPACE to one of:"
        raise _bad(WORKSPACE, f"{message} {names}.")
    return found[0]


def _bad(setting: str, message: str) -> Refused:
    return Refused(message, BAD_INPUT, setting)


def _settings() -> tuple[str, str]:
    """Neither is echoed when it is wrong, since it may be the other."""
    url, token = (os.environ.get(name, "").strip() for name in (URL, TOKEN))
    if not url:
        raise _bad(URL, f"Set {URL} to the server's address, such as {_EXAMPLE}.")
    if not token:
        raise _bad(TOKEN, f"Set {TOKEN} to an API token. Make one under Settings, API tokens.")
    if not re.fullmatch(r"[!-~]+", token):
        raise _bad(TOKEN, f"{TOKEN} holds a character that no token has. Copy it again.")
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError
        parts.hostname.encode("idna")
    except ValueError:
        raise _bad(URL, f"{URL} is not an address. Write it like {_EXAMPLE}.") from None
    if "@" in parts.netloc or token in url:
        raise _bad(URL, f"{URL} cannot hold credentials. The token goes in {TOKEN}.")
    # As copied from the browser's address bar, or from the API's docs.
    path = re.sub(r"/(?:api/v1|w/\d+)(?:/.*)?$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc.lower()}{path}", token


@contextmanager
def reach(workspace: str | None, answer_seconds: float = 300) -> Iterator[Server]:
    import httpx

    url, token = _settings()
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/json"}
    timeout = httpx.Timeout(answer_seconds, connect=10)
    try:
        http = httpx.Client(base_url=f"{url}/api/v1/", headers=headers, timeout=timeout)
    except (httpx.InvalidURL, OSError, ValueError) as error:
        raise _bad(URL, f"Check {URL}, the proxy's variables and SSL_CERT_FILE: {error}") from None
    with http:
        yield Server(http, url, token, workspace)


@contextmanager
def connect(workspace: str | None) -> Iterator[Server]:
    """Whatever the server refuses inside the block ends the command with one line."""
    try:
        with reach(workspace) as server:
            yield server
    except Refused as refusal:
        note(refusal)
        raise typer.Exit(refusal.status) from None
