from typer.testing import CliRunner

from askwell.cli import command
from askwell.cli.tables import print_table, with_deviation, with_interval
from askwell.training.packaged import packaged_recipes


def test_columns_line_up_and_a_users_text_is_no_markup(capsys):
    print_table([{"[b]": "[red]:cat:", "won": 7}, {"[b]": "日本", "won": 1234}])
    assert capsys.readouterr().out.splitlines() == ["[b]          won", "[red]:cat:     7", "日本        1234"]


def test_a_wide_table_is_whole_in_a_pipe_and_in_markdown(capsys):
    print_table([{"name": "x" * 300, "n": 1}], markdown=True)
    header, rule, row = capsys.readouterr().out.strip().splitlines()
    assert row == f"| {'x' * 300} | 1 |" and len(header) == len(row) and set(rule) == {"|", "-"}


def test_figures():
    assert with_interval(0.015, (-0.002, 0.033), signed=True) == "+1.5 (-0.2 to +3.3)"
    assert (with_deviation([0.1, 0.2, 0.3]), with_deviation([0.1])) == ("20.0 ± 10.0", "10.0")


def test_every_recipes_name_stands_apart_from_its_description():
    _, *lines = CliRunner().invoke(command, ["recipes"]).stdout.splitlines()
    assert [line.split()[0] for line in lines] == list(packaged_recipes())
