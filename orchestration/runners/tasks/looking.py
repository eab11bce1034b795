"""A sensor's look at files, a query or a URL. Each loads only its own libraries."""

from hashlib import sha256

from orchestration.runners.tasks.program import Keys, Refusal, Task, cause_of, counted, say, step

_PATHS_LOGGED = 20
_ANSWER_SECONDS = 60
_FALSE = ("", "0", "0.0", "false", "f", "no")


def run(task: Task) -> Keys:
    keys = task.request
    look = _files if "files" in keys else _query if "query" in keys else _status
    return look(task)


def _files(task: Task) -> Keys:
    from orchestration.runners.tasks.places import Place

    keys = task.request
    with step(f"Listing '{keys['connection']}'"):
        found = Place(task.url(keys["connection"])).matching(keys["files"])
    if sum(len(path.encode(errors="replace")) + 1 for path in found) > keys["limit"]:
        raise Refusal(f"{len(found):,} files match, and their paths are over 2 MB together.")
    wanted = keys["at_least"]
    words = counted(len(found), "file") if found else "no file"
    if len(found) < wanted > 1:
        words = f"{len(found):,} of {wanted:,} files"
    say("\n  ".join([f"{keys['files']} matches {words}.", *[*found][:_PATHS_LOGGED]]))
    return {
        "found": len(found) >= wanted,
        "words": words,
        "result": [[path] for path in found],
        "fingerprint": sha256(ascii(found).encode()).hexdigest(),
    }


def _query(task: Task) -> Keys:
    from orchestration.runners.sql_process import cell_text

    keys = task.request
    database = task.database(keys["connection"])
    rows, size = [], 0
    with step("The query"):
        database.begin(autocommit=False, only_reads=True)
        options = {"stream_results": database.can_stream(autocommit=False)}
        for row in database.connection.exec_driver_sql(keys["query"], execution_options=options):
            rows.append([None if cell is None else cell_text(cell) for cell in row])
            if (size := size + sum(len(cell or "") + 1 for cell in rows[-1])) > keys["limit"]:
                raise Refusal("The query gives a result of over 2 MB. Select less.")
    first = rows[0][0] if rows and rows[0] else None
    words = f"the value {'NULL' if first is None else first[:40]}" if rows else "no row"
    say(f"The query gave {words}.")
    return {"found": (first or "").strip().lower() not in _FALSE, "words": words, "result": rows}


def _status(task: Task) -> Keys:
    import httpx

    from orchestration.runners.tasks import requesting

    try:
        with requesting.send(task, _ANSWER_SECONDS) as response:
            words = requesting.status_of(response)
            found = requesting.is_expected(response, task.request["status"])
            say(f"The answer was {words}.")
            return {"found": found, "words": words, "result": str(response.status_code)}
    except httpx.UnsupportedProtocol:
        raise
    except httpx.TransportError as error:
        say(f"There was no answer: {cause_of(error)}")
        return {"words": f"no answer ({cause_of(error)[:80]})"}
