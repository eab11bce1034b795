from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from tests.support import servers
from tests.support.jobs import eventually


def test_the_server_exits_although_requests_are_under_way():
    answers = []

    def keep_asking():
        with suppress(httpx.TransportError):
            while True:
                answers.append(client.get("workspaces/"))

    with servers.embedded() as server, closing(server.api()) as client:
        process = server.parts["serve"][0].process
        with ThreadPoolExecutor(12) as pool:
            for _ in range(12):
                pool.submit(keep_asking)
            eventually(lambda: len(answers) > 50)
            process.terminate()
            try:
                assert process.wait(30) == 0
            finally:
                process.kill()
