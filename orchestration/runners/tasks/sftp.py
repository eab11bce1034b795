"""Reaching an SFTP server. fsspec's own way would sign in to any host that answers."""

from typing import Any

import paramiko
from fsspec.implementations.sftp import SFTPFileSystem

from orchestration.runners.tasks.program import Refusal
from orchestration.runners.urls import Url


class _KnownKey(paramiko.MissingHostKeyPolicy):
    def __init__(self, fingerprint: str | None) -> None:
        self._fingerprint = fingerprint

    def missing_host_key(self, client: Any, hostname: str, key: paramiko.PKey) -> None:
        if self._fingerprint is None:
            raise Refusal(
                f"The server's key is {key.fingerprint}. If that is right, add "
                f"host_key={key.fingerprint} to the connection's options."
            )
        if key.fingerprint != self._fingerprint:
            raise Refusal(f"The server's key is {key.fingerprint}, not the connection's host_key.")


def connect(url: Url, patience: float) -> Any:
    class Files(SFTPFileSystem):  # type: ignore[misc]
        def _connect(self) -> None:
            self.client = paramiko.SSHClient()
            self.client.set_missing_host_key_policy(_KnownKey(url.options.get("host_key")))
            self.client.connect(
                url.hostname,
                int(url.port or 22),
                username=url.user or None,
                password=url.password or None,
                key_filename=url.options.get("key_file"),
                look_for_keys=not url.password,
                allow_agent=False,
                timeout=patience,
            )
            self.ftp = self.client.open_sftp()
            if channel := self.ftp.get_channel():
                channel.settimeout(patience)

    return Files(url.hostname)
