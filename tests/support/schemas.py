import re


def describe(connection):
    """Each table's columns, indexes and constraints, without the names that Django makes up."""
    look, found = connection.introspection, []
    with connection.cursor() as cursor:
        for table in look.table_names(cursor):
            columns = look.get_table_description(cursor, table)
            constraints = look.get_constraints(cursor, table)
            found += (
                f"{table}: {each}"
                for each in [
                    *(f"{c.name} {c.type_code} {c.null_ok} {c.default}" for c in columns),
                    *(
                        f"{'' if _MADE_UP.search(name) else name} {sorted(facts.items())}"
                        for name, facts in constraints.items()
                    ),
                ]
            )
    return found


_MADE_UP = re.compile(r"^__|^fk_\d+$|_[0-9a-f]{8}(_|$)|_(key|pkey|check)$")
