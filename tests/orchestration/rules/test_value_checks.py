import pytest

from orchestration.rules.value_checks import parameter_problems, value_problems
from orchestration.spec.node import NodeSpec


def problems(**node):
    return value_problems(NodeSpec.model_validate(node), {"region": "eu"}, {"company": "acme"})


def summary(**node):
    return [(p.code, p.severity, p.path, p.text_line) for p in problems(**node)]


@pytest.mark.parametrize("language", ["shell", "python", "sql"])
def test_every_source_of_a_name_counts(language):
    code = '"${region} ${company} ${own} ${rows[0][1]} ${bizdate}"'
    assert not problems(type=language, code=code, parameters={"own": "1"}, inputs={"rows": "a.b"})


@pytest.mark.parametrize(
    ("language", "comment", "severity"),
    [("shell", "#", "warning"), ("python", "#", "error"), ("sql", "--", "error")],
)
def test_an_unassigned_name_is_reported_once_with_its_line(language, comment, severity):
    code = f'{comment} it\'s ${{ignored}}\n"${{regoin}}"\n"${{regoin}}"'
    assert summary(type=language, code=code) == [("unassigned_name", severity, ("code",), 2)]
    assert "Did you mean 'region'?" in problems(type=language, code=code)[0].message


def test_what_is_plainly_bash_is_left_alone():
    code = r"echo ${1} ${HOME} ${SKYNET_BIZDATE} ${x:-y} ${#x} ${a[@]} \${b} '${c}'"
    assert not problems(type="shell", code=code)


@pytest.mark.parametrize("code", ["echo '${region}'", "cat <<'END'\n${region}\nEND"])
def test_a_value_that_bash_would_not_expand_gets_a_warning(code):
    assert [p.code for p in problems(type="shell", code=code)] == ["not_expanded"]


def test_a_time_expression_in_code_is_pointed_to_parameters():
    (problem,) = problems(type="sql", code="SELECT '${yyyymmdd-1}'")
    assert "belongs in a parameter" in problem.message


@pytest.mark.parametrize("language", ["shell", "python", "sql"])
def test_an_unknown_secret_is_an_error(language):
    assert summary(type=language, code='"${secret.A}"') == [
        ("unknown_secret", "error", ("code",), 1)
    ]


def test_each_problem_has_its_place():
    found = problems(
        type="shell",
        parameters={"day": "$[dd-1/0]", "PATH": "/x"},
        inputs={"IFS": "a.b"},
        outputs={"good": "${result[0]}", "bad": "${nobody}"},
    )
    assert {(p.code, p.path) for p in found} == {
        ("bad_time_expression", ("parameters", "day")),
        ("reserved_name", ("parameters", "PATH")),
        ("reserved_name", ("inputs", "IFS")),
        ("unassigned_name", ("outputs", "bad")),
    }


def test_conditions():
    conditions = {"a": "${region} == 'eu'", "b": "open('x')", "c": "${nobody}"}
    found = problems(type="branch", branches={n: {"when": c} for n, c in conditions.items()})
    assert [(p.code, p.path) for p in found] == [
        ("bad_condition", ("branches", "b", "when")),
        ("unassigned_name", ("branches", "c", "when")),
    ]


def test_parameters_of_a_workflow():
    found = parameter_problems(
        {"ok": "$bizdate", "BASH_ENV": "", "a": "${x}", "b": "${yyyy-mm-01}"}
    )
    assert [(p.code, p.severity, p.path) for p in found] == [
        ("reserved_name", "error", ("BASH_ENV",)),
        ("bad_time_expression", "error", ("a",)),
        ("offset_looks_like_a_day", "warning", ("b",)),
    ]


@pytest.mark.parametrize(
    ("language", "code", "kinds"),
    [
        ("shell", "true\necho $[yyyymmdd-1]", ["not_expanded"]),
        ("sql", "SELECT\n'$[yyyymmdd]', '$bizdate'", ["not_expanded"] * 2),
        ("python", "a = ${region}\nprint 'a'", ["python_syntax"]),
        ("shell", "echo $bizdate $[1+2]", []),
        ("sql", "SELECT json_extract(a, '$[0]')", []),
    ],
)
def test_code_that_will_not_do_what_it_seems_to_gets_a_warning(language, code, kinds):
    assert summary(type=language, code=code) == [(kind, "warning", ("code",), 2) for kind in kinds]


def test_an_empty_output_and_a_parameter_that_refers_to_another():
    found = problems(type="virtual", outputs={"n": ""}, parameters={"a": "1", "b": "${a}"})
    assert [p.code for p in found] == ["bad_time_expression", "empty_output"]
    assert "cannot refer to another" in found[0].message
