"""Whether the connections that are named exist, and are of the kind that is needed."""

from collections.abc import Iterable, Iterator

from orchestration.rules.binding import Surroundings
from orchestration.rules.uses import KIND_WORDS, Use, kind_of
from orchestration.spec.fields import nearest, suggest
from orchestration.spec.problems import Fix, Problem


def connection_problems(uses: Iterable[Use], surroundings: Surroundings) -> Iterator[Problem]:
    kinds = {name: kind_of(dialect) for name, dialect in surroundings.dialects.items()}
    for path, name, kind in uses:
        known = [each for each in surroundings.connections if kind in (None, kinds.get(each, kind))]
        if name in known:
            continue
        meant = known[0] if len(known) == 1 else nearest(name or "", known)
        can_be_set = meant and path[-1] == "connection"
        fix = Fix.setting(f"Use {meant}", path[:-1], connection=meant) if can_be_set else None
        if name is None:
            assert kind
            message = f"Name a 'connection' to {KIND_WORDS[kind]}."
            if path == ("connection",):
                message = "SQL needs a 'connection' to run on."
            yield Problem("missing_key", message, path, fix=fix)
        elif kind and name in kinds:
            message = f"'{name}' is {KIND_WORDS[kinds[name]]}, and this needs {KIND_WORDS[kind]}."
            yield Problem("unsuited_connection", message, path, fix=fix)
        elif surroundings.files_only:
            message = f"The connection '{name}' was not given. 'run' takes --connection {name}=URL."
            yield Problem("unknown_connection", message, path, "warning")
        else:
            hint = suggest(name, known) or " An admin can add it in Settings."
            message = f"There is no connection '{name}'.{hint}"
            yield Problem("unknown_connection", message, path, fix=fix)
