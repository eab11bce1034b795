"""Files on a connection: in a folder, on an SFTP server or in S3, through fsspec."""

import glob
import os
import posixpath
import secrets
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import fsspec

from orchestration.runners.tasks.program import Refusal
from orchestration.runners.urls import Url, require_extra

_PATIENCE_SECONDS = 60


class Place:
    def __init__(self, url: Url) -> None:
        require_extra(url.dialect)
        self._dialect = url.dialect
        self._root = unquote(url.path).rstrip("/")
        if url.dialect == "s3":
            self._files, self._root = _s3(url), url.host + self._root
        elif url.dialect == "sftp":
            from orchestration.runners.tasks.sftp import connect

            self._files = connect(url, _PATIENCE_SECONDS)
            self._root = self._root if url.path else self._files.ftp.normalize(".").rstrip("/")
        else:
            self._files = fsspec.filesystem("file")

    def _whole(self, path: str) -> str:
        return f"{self._root}/{path}"

    def require_folder(self) -> None:
        """In S3, only the bucket has to exist."""
        root = self._root.partition("/")[0] if self._dialect == "s3" else self._root or "/"
        try:
            self._files.ls(root) if self._dialect != "s3" else self._list_bucket(root)
        except FileNotFoundError:
            raise Refusal(f"The connection's folder, {root}, does not exist.") from None

    def _list_bucket(self, bucket: str) -> None:
        prefix = self._root.partition("/")[2]
        self._files.call_s3("list_objects_v2", Bucket=bucket, Prefix=prefix, MaxKeys=1)

    def matching(self, pattern: str) -> dict[str, str]:
        """The files by their paths, in order, each with its `stamp`."""
        try:
            found = self._files.glob(f"{glob.escape(self._root)}/{pattern}", detail=True)
        except FileNotFoundError:
            found = {}
        # As in a shell. Uploads under way often have such names.
        hidden = posixpath.basename(pattern).startswith(".")
        matched = {
            path.removeprefix(f"{self._root}/"): _stamp(info)
            for path, info in sorted(found.items())
            if info["type"] != "directory" and (hidden or posixpath.basename(path)[0] != ".")
        }
        if not matched:
            self.require_folder()
        return matched

    def stamp(self, path: str) -> str:
        """It changes when the file does."""
        self._files.invalidate_cache()
        try:
            info = self._files.info(self._whole(path))
        except FileNotFoundError:
            self.require_folder()
            raise Refusal(f"There is no file {path!r}.") from None
        if info["type"] == "directory":
            raise Refusal(f"{path!r} is a folder. To copy each file in it, use a for_each.")
        return _stamp(info)

    def local_copy(self, path: str) -> str:
        if self._dialect == "file":
            return self._whole(path)
        self._files.get_file(self._whole(path), local := os.path.abspath("source"))
        return local

    def replace(self, path: str, local: str) -> None:
        """Readers see the old file or the new one, and never a part."""
        whole = self._whole(path)
        if self._dialect == "s3":
            self._files.put_file(local, whole)
            return
        self.require_folder()
        folder = posixpath.dirname(whole)
        self._files.makedirs(folder, exist_ok=True)
        partial = f"{folder}/.{secrets.token_hex(8)}.partial"
        try:
            if self._dialect == "sftp":
                self._files.ftp.put(local, partial)
                self._files.ftp.posix_rename(partial, whole)
            else:
                self._files.put_file(local, partial)
                os.replace(partial, whole)
        except OSError:
            with suppress(OSError):
                self._files.rm(partial)
            raise


def _stamp(info: dict[str, Any]) -> str:
    return f"{info['size']} {info.get('ETag') or info.get('mtime')}"


def _s3(url: Url) -> Any:
    return fsspec.filesystem(
        "s3",
        key=url.user or None,
        secret=url.password or None,
        endpoint_url=url.options.get("endpoint"),
        client_kwargs={"region_name": url.options.get("region")},
    )
