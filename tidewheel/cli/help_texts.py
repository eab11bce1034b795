"""What follows each command's options in its help."""

_ON_A_SERVER = "2 bad input, 4 no server or no access."

# A command's examples, and its exit statuses.
HELP: dict[str, tuple[list[str], str]] = {
    "check": (["sales.yaml marts.yaml", "sales.yaml --json"], "2 a file has an error."),
    "lineage": (["sales.yaml marts.yaml"], "2 bad input."),
    "eval": (["'${yyyymm-1}' --at 2026-03-04T14:05 --timezone Europe/Berlin"], "2 bad input."),
    "simulate": (["sales.yaml --data-date 2026-02-27 --to 2026-03-01"], "2 bad input."),
    "run": (
        [
            "sales.yaml --data-date 2026-03-01 --param region=north",
            "sales.yaml --data-date 2026-03-01 --connection dw=sqlite:///dw.db",
        ],
        "1 an instance did not succeed, 2 bad input.",
    ),
    "schema": (["> workflow.schema.json"], ""),
    "pull": (
        ["--out workflows", "sales marts --out workflows --workspace finance"],
        f"3 a file and its draft have both changed, {_ON_A_SERVER}",
    ),
    "diff": (["workflows", "workflows/sales.yaml --published"], f"1 they differ, {_ON_A_SERVER}"),
    "push": (
        ["workflows/sales.yaml", "workflows --publish --message 'Load refunds too'"],
        f"3 a draft has changed since the pull, {_ON_A_SERVER}",
    ),
    "instances": (["--state failed", "sales/load --data-date 2026-03-01 --json"], _ON_A_SERVER),
    "logs": (
        ["4711 --attempt 1", "sales/load --data-date 2026-03-01 --follow"],
        f"1 with --follow, it did not succeed, 5 --timeout passed, {_ON_A_SERVER}",
    ),
    "why": (["4711", "sales/load --data-date 2026-03-01 --at 06:00"], _ON_A_SERVER),
    "rerun": (
        ["4711 --downstream --preview", "sales --data-date 2026-03-01 --state failed --wait"],
        f"1 nothing could be rerun or it did not succeed, 5 --timeout passed, {_ON_A_SERVER}",
    ),
    "backfill": (
        [
            "sales --data-date 2026-03-01 --to 2026-03-31 --parallel 4 --wait",
            "sales/load --data-date 2026-03-01 --downstream --preview",
        ],
        f"1 with --wait, it did not succeed, 5 --timeout passed, {_ON_A_SERVER}",
    ),
}


def epilog(command: str) -> str | None:
    if command not in HELP:
        return None
    examples, statuses = HELP[command]
    paragraphs = ["Examples:", *(f"tidewheel {command} {each}" for each in examples)]
    return "\n\n".join([*paragraphs, *[f"Exit status: 0 fine, {statuses}"] * bool(statuses)])
