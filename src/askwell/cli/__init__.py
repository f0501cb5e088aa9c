"""The `askwell` command. Each subcommand parses, calls the library and prints."""

import gc
import sys
import warnings
from typing import Any

import typer

from askwell.cli import (
    app,
    ask,
    benchmark,
    data,
    demo,
    evaluate_game,
    evaluate_natural,
    evaluate_requests,
    features,
    play,
    plot,
    push,
    serve,
    simulate,
    study,
    train,
    write_questions,
)
from askwell.cli.guard import GuardedCommand
from askwell.core.errors import ChatError, InputError
from askwell.models.progress_bars import only_slow_bars

__all__ = ["main"]


class _Group(typer.Typer):
    """Commands that never write over their own inputs."""

    def command(self, name: str | None = None, **options: Any) -> Any:
        options.setdefault("cls", GuardedCommand)
        return super().command(name, **options)


def _group(summary: str) -> typer.Typer:
    return _Group(help=summary, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


command = _group("Make machines ask good questions about images.")
command.command("demo")(demo.demo)
command.command("ask")(ask.ask)
command.command("play")(play.play)
command.command("benchmark")(benchmark.benchmark)
command.command("simulate")(simulate.simulate)
command.command("hold-out")(simulate.hold_out)
command.command("features")(features.features)
command.command("detect")(features.detect)
command.command("write-questions")(write_questions.write_questions)
command.command("train")(train.train)
command.command("recipes")(train.recipes)
command.command("card")(push.card)
command.command("push")(push.push)
command.command("app")(app.app)
command.command("serve")(serve.serve)

command.add_typer(data_group := _group("Look at data files."), name="data")
data_group.command("check")(data.check)

command.add_typer(evaluate_group := _group("Measure a model."), name="evaluate")
evaluate_group.command("game")(evaluate_game.game)
evaluate_group.command("grounding")(evaluate_game.grounding)
evaluate_group.command("oracle")(evaluate_game.oracle)
evaluate_group.command("guesser")(evaluate_game.guesser)
evaluate_group.command("questioner")(evaluate_game.questioner)
evaluate_group.command("requests")(evaluate_requests.requests)
evaluate_group.command("natural")(evaluate_natural.natural)

command.add_typer(plot_group := _group("Draw figures."), name="plot")
plot_group.command("rounds")(plot.rounds)
plot_group.command("training")(plot.training)
plot_group.command("game")(plot.game)

command.add_typer(study_group := _group("Run the human studies."), name="study")
study_group.command("guessing")(study.guessing)
study_group.command("rating")(study.rating)
study_group.command("report")(study.report)


def main() -> None:
    """Run the command line. Bad input prints one message and exits with 2, and a chat model's failure with 1."""
    gc.freeze()  # What the imports made lives to the end. Searching it for garbage would take a second at exit.
    warnings.formatwarning = lambda message, *_, **__: f"askwell: warning: {message}\n"
    try:
        with only_slow_bars():
            command(prog_name="askwell")
    except (InputError, ChatError) as error:
        typer.echo(f"askwell: {error}", err=True)
        sys.exit(2 if isinstance(error, InputError) else 1)
