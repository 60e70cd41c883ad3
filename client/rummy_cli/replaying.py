"""`rummy replay`: an exported game, or the games of a tournament, told move by move."""

from collections.abc import Iterator
from pathlib import Path

import click

from rummy_cli import files, story, verdict
from rummy_cli.splitting import objects_in
from rummy_proof.audit import audit
from rummy_proof.chain.export import Export, Unreadable, is_a_tournament, read_export


def replay(file: Path, game: str | None, hand: int | None, seat: int | None) -> int:
    """Returns the exit code."""
    wanted, are_sound = game and game.strip().lower(), list[bool]()
    try:
        for export in _exports(file, needs_a_game=bool(hand and not game)):
            if not wanted or export.game.lower() == wanted:
                click.echo("\n" * bool(are_sound), nl=False)
                are_sound.append(_tell(export, hand, seat))
    except Unreadable as error:
        raise files.UnreadableFile(file, error) from None
    if game and not are_sound:
        raise click.BadParameter(f"the file has no game {game!a}.", param_hint="--game")
    if not are_sound:
        click.echo("The tournament has no game in this file.")
    return 0 if all(are_sound) else 1


def _exports(file: Path, *, needs_a_game: bool) -> Iterator[Export]:
    texts = (text for _, text in objects_in(file))
    if not is_a_tournament(first := files.parsed(next(texts))):
        export = read_export(first)
        if next(texts, None):
            raise Unreadable(
                "it holds more than one export, and this command takes one. Each line of a "
                "download is an export, so save the line that you want as a file"
            )
        yield export
    elif needs_a_game:
        raise click.BadParameter(
            "name one of the tournament's games with --game.", param_hint="--hand"
        )
    else:
        values = map(files.parsed, texts)
        yield from (read_export(value) for value in values if not is_a_tournament(value))


def _tell(export: Export, hand: int | None, seat: int | None) -> bool:
    """Returns whether the game has no fault."""
    with verdict.progress() as show:
        report, hands = audit(export, progress=show)
    if seat is not None and hands and seat >= (seats := len(hands[0].ended.scores)):
        raise click.BadParameter(f"the seats are 0 to {seats - 1}.", param_hint="--seat")
    if hand and hand > len(hands) and not report.findings:
        count = "1 finished hand" if len(hands) == 1 else f"{len(hands)} finished hands"
        raise click.BadParameter(f"the file has {count}.", param_hint="--hand")
    click.secho(f"Game {report.game}", bold=True)
    for each in hands:
        if hand in (None, each.number):
            story.tell(each, seat)
    if report.findings:
        click.echo("\nThe file is faulty, and is told only as far as it can be believed.")
        verdict.show_findings(report)
    elif not report.complete and not hand:
        click.echo("\nThe game did not end in this file. A hand is told once it has finished.")
    return not report.findings
