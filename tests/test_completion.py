import pytest
from click.shell_completion import ShellComplete

from udq.cli import commands


def offered(line):
    *before, typed = line.split(" ")
    found = ShellComplete(commands.udq, {}, "udq", "_UDQ_COMPLETE").get_completions(before, typed)
    return [one.type if one.type == "file" else one.value for one in found]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("tri", ["triples"]),
        ("match --gro", ["--group-by"]),
        ("match --format kw", ["kwic"]),
        ("match @acq", ["@acquisitions"]),
        ("triples -e @dat", ["@datives"]),
        ("match V cor", ["file"]),
        ("frames cor", ["file"]),
        ("paraphrase cor", ["file"]),
        ("frames corpus -o ", ["file"]),
    ],
)
def test_the_shell_is_offered(line, expected):
    assert offered(line) == expected
