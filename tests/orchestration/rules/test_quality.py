from decimal import Decimal

import pytest

from orchestration.rules.node_words import sentences
from orchestration.rules.quality import Baseline, Reading, judge
from orchestration.spec.files import InvalidFile
from orchestration.spec.workflow import WorkflowSpec
from tests.orchestration.rules.test_type_checks import problems
from tests.support.engine import spec

CHECK = "type: check, connection: db, table: t"


def workflow(rule):
    return spec(f"nodes: {{n: {{{CHECK}, rules: {{r: {rule}}}}}}}")


@pytest.mark.parametrize(
    ("rule", "value", "before", "passed", "words"),
    [
        ("row_count", "0", None, False, "The row count is 0; expected at least 1."),
        ("{type: row_count, max: 1e3}", "0", None, True, "expected at most 1,000."),
        ("{type: sql, query: q, min: 0.1, max: 0.1}", "0.1", None, True, "is 0.1; expected 0.1."),
        ("{type: not_null, column: a, allow: 0.3%}", "3", None, True, "3 of 1,000 rows (0.3%)"),
        ("{type: not_null, column: a, allow: 0.3%}", "4", None, False, "expected at most 0.3%."),
        ("{type: change, down: 30%}", "0.77", 1.1, True, "down 30% from 1.1"),
        ("{type: change, down: 30%}", "0.769", 1.1, False, "down 30.09%"),
        ("{type: change, down: 30%}", "1e9", 1, True, "up 99,999,999,900%"),
        ("{type: change, up: 10%}", "-80", -100, False, "up 20% from -100"),
        ("{type: change, up: 10%}", "1", 0, False, "is 1, up from 0"),
        ("{type: change, up: 0%, down: 0%}", "0.33333333333333333333", 1 / 3, True, "unchanged"),
        ("{type: change, up: 10%}", "5", None, True, "there is no earlier cycle to compare with"),
    ],
)
def test_verdicts(rule, value, before, passed, words):
    reading = Reading(Decimal(value), rows=1000)
    verdict = judge("r", workflow(rule).nodes["n"].rules["r"], reading, Baseline(before))
    assert verdict.passed == passed
    assert words in verdict.message


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Row count", {"type": "row_count"}),
        ("{type: NOT NULL, columns: 'a, b, a'}", {"type": "not_null", "column": ["a", "b"]}),
        ("{down: -20 %, against: Yesterday}", {"down": "20%", "against": "1_day_ago"}),
        ("{against: average of the last 07 days}", {"against": "average_of_7_days"}),
        (
            "{type: custom SQL, sql: q, blocking: no}",
            {"type": "sql", "query": "q", "blocking": False},
        ),
        ("", {}),
    ],
)
def test_a_rule_is_kept_in_one_spelling(typed, kept):
    document = workflow(typed).document()
    assert document["nodes"]["n"]["rules"]["r"] == kept
    assert WorkflowSpec.model_validate(document).document() == document


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("{up: 0.2}", "Write it like 20%"),
        ("{allow: 0.5}", "Allow a number of rows"),
        ("{against: last year}", "names no earlier cycle"),
        ("{against: 0 days ago}", "looks back 1 to 366 days"),
        ("uniq", "Did you mean 'unique'?"),
    ],
)
def test_what_cannot_be_read_is_refused(rule, words):
    with pytest.raises(InvalidFile) as refusal:
        workflow(rule)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("{}", "type: Give the rule a 'type'"),
        ("unique", "column: Name the 'column'"),
        ("{type: range, column: a}", "max: Give a 'min'"),
        ("{type: range, column: [a, b], min: 0}", "column: A range rule has one column"),
        ("{type: range, column: a, min: '1,000'}", "min: '1,000' is neither a number nor a date"),
        ("{type: range, column: a, min: 01/03/2026}", "min: '01/03/2026' is neither"),
        ("{type: range, column: a, min: 1, max: 2026-01-01}", "max: One of"),
        ("{type: row_count, min: 1e99999999999999999999}", "min: '1e99"),
        ("{type: row_count, min: 10, max: 9}", "max: 'max' is below"),
        ("{type: row_count, min: '${least}'}", "min: Nothing assigns ${least}"),
        ("{type: row_count, up: 5%}", "up: 'up' is only for"),
        ("change", "down: Say how far"),
        ("{type: change, up: 5%, column: a}", "column: 'column' is only for a change 'of'"),
        ("{type: sql, max: 0}", "query: Write a 'query'"),
    ],
)
def test_a_half_finished_rule_is_a_draft_that_cannot_be_published(rule, words):
    [problem] = problems(f"{CHECK}, rules: {{r: {rule}}}")
    assert problem.startswith(f"rules.r.{words}")


def test_only_rules_that_read_the_table_need_one():
    own = "r: {type: sql, query: SELECT 1, min: 1}"
    assert problems(f"type: check, connection: db, rules: {{{own}}}") == []
    assert problems(f"type: check, where: WHERE a = 1, rules: {{{own}, s: row_count}}") == [
        "connection: SQL needs a 'connection' to run on.",
        "table: Name the 'table' to check.",
        "where: Write the condition without WHERE.",
    ]


def test_a_preview_says_what_each_rule_expects():
    node = workflow("{type: range, column: a, max: '${most}', blocking: false}").nodes["n"]
    assert sentences(node, {"most": "9"}) == [
        "It checks t on db.",
        "Rule r expects: a is at most 9. Otherwise it warns.",
    ]
