"""What nodes reach out to, on loopback: mail, web, SFTP and S3 servers, and a git repository."""

import asyncio
import email
import email.policy
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from tests.support.services import free_port


@contextmanager
def smtp_server():
    """It refuses any address that starts with `nobody`."""
    from aiosmtpd.controller import Controller

    mails = []

    class Handler:
        async def handle_RCPT(self, server, session, envelope, address, options):
            if address.startswith("nobody"):
                return "550 No such user"
            envelope.rcpt_tos.append(address)
            return "250 OK"

        async def handle_DATA(self, server, session, envelope):
            mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
            mail.recipients = envelope.rcpt_tos
            mails.append(mail)
            return "250 OK"

    server = Controller(Handler(), "127.0.0.1", free_port(), ready_timeout=60)
    server.start()
    try:
        url = f"smtp://127.0.0.1:{server.port}?from=reports@example.com"
        yield SimpleNamespace(url=url, port=server.port, mails=mails)
    finally:
        server.stop()


@contextmanager
def web_server():
    """`answers` has a status, headers and a body (or its chunks) by path. Others are 404."""
    answers, requests = {}, []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            seen = {"method": self.command, "path": self.path, "headers": self.headers}
            requests.append(SimpleNamespace(**seen, body=body.decode()))
            status, headers, content = answers.get(self.path.partition("?")[0], (404, {}, b"No"))
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            try:
                self.wfile.writelines([content] if isinstance(content, bytes) else content)
            except ConnectionError:
                return

        do_GET = do_POST = do_HEAD = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        yield SimpleNamespace(url=url, answers=answers, requests=requests)
        server.shutdown()


@contextmanager
def sftp_server(folder):
    """The URL of `/drop` on a server whose root is the folder."""
    import asyncssh

    class Server(asyncssh.SSHServer):
        def password_auth_supported(self):
            return True

        def validate_password(self, username, password):
            return (username, password) == ("partner", "s3cret/pw")

    key, loop = asyncssh.generate_private_key("ssh-ed25519"), asyncio.new_event_loop()

    async def listen():
        return await asyncssh.listen(
            "127.0.0.1",
            0,
            server_factory=Server,
            server_host_keys=[key],
            sftp_factory=lambda channel: asyncssh.SFTPServer(channel, chroot=bytes(folder)),
        )

    (folder / "drop").mkdir()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(listen(), loop).result()
    place = f"127.0.0.1:{server.get_port()}/drop"
    yield f"sftp://partner:s3cret%2Fpw@{place}?host_key={key.get_fingerprint()}"
    loop.call_soon_threadsafe(server.close)
    loop.call_soon_threadsafe(loop.stop)


@contextmanager
def s3_server():
    import httpx
    from moto.server import ThreadedMotoServer

    port = free_port()
    server = ThreadedMotoServer("127.0.0.1", port, verbose=False)
    server.start()
    try:
        httpx.put(f"http://127.0.0.1:{port}/partners", trust_env=False).raise_for_status()
        yield f"s3://key:hidden@partners/drop?endpoint=http://127.0.0.1:{port}&region=us-east-1"
    finally:
        server.stop()


class GitRepository:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.url = folder, f"git+file://{folder}"
        self.git("init", "--initial-branch=main")

    def git(self, *arguments):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        command = ["git", "-C", self.folder, *who, "-c", "core.autocrlf=false", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, files=()):
        for name, text in dict(files).items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Change")
        return self.git("rev-parse", "HEAD")
