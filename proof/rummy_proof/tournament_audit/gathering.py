"""Gathering a tournament's games, and putting its report together."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Final, NamedTuple

import msgspec

from rummy_game.events import GameCancelled
from rummy_proof.audit import earliest_first, log_checks, receipt_checks
from rummy_proof.audit.claims import named
from rummy_proof.audit.report import Report, Topic, Verdict
from rummy_proof.audit.seat_keys import SeatKey
from rummy_proof.chain.export import Unreadable
from rummy_proof.chain.findings import Finding
from rummy_proof.chain.receipts import Receipt
from rummy_proof.log.entries import EndEntry
from rummy_proof.tournament_audit import game_checks
from rummy_proof.tournament_audit.documents import AuditedGame, Opening, Unread
from rummy_proof.tournament_audit.export import TournamentExport
from rummy_proof.tournament_audit.game_checks import Flaw
from rummy_proof.tournament_audit.on_trust import on_trust, several_keys
from rummy_proof.tournament_audit.outlines import Outline
from rummy_proof.tournament_audit.referee import Departure, Step, replay
from rummy_proof.tournament_audit.report import (
    CheckedGame,
    CheckedStanding,
    TournamentFinding,
    TournamentReport,
)
from rummy_proof.views.tournaments import standings_of
from rummy_tournament import games
from rummy_tournament.events import GameRecorded, GameSet
from rummy_tournament.standings import champion
from rummy_tournament.state import Tournament

_CLAIMS: Final = ("deal", "moves", "movers", "bots")
_MOST_FINDINGS: Final = 100


class _Kept(NamedTuple):
    checked: CheckedGame
    seats: list[SeatKey]
    outline: Outline | None
    fault: Finding | None
    notes: list[str]


class TournamentAudit:
    """Give it each document that follows the tournament's, and then ask for the report once."""

    def __init__(self, opening: Opening, *, is_cut_short: bool = False) -> None:
        self._opening, self._is_cut_short = opening, is_cut_short
        self._games: dict[str, _Kept] = {}
        self._doubled: set[str] = set()
        self._damaged: set[str] = set()
        self._written_off: set[str] = set()
        self._unread = ""
        self._set_by: dict[str, int] = {}
        """For each game, the `seq` of the event that set it."""
        self._findings: list[TournamentFinding] = []
        self._gaps: list[str] = []
        """What could not be checked, and keeps the verdict from being `sound`."""

    def add(self, document: AuditedGame | Unread) -> None:
        if isinstance(document, Unread):
            if document.damaged_game:
                self._damaged.add(document.damaged_game)
            else:
                self._unread = self._unread or document.why
        elif (game := document.report.game) in self._games:
            self._doubled.add(game)
        else:
            self._games[game] = _keep(document)

    def report(
        self,
        keys: Collection[str],
        receipts: Sequence[Receipt],
        progress: Callable[[float], None] = lambda _: None,
    ) -> TournamentReport:
        """Raises `Unreadable` if nothing is found wrong, but some part could not be read."""
        if not (export := self._opening.export):
            raise Unreadable(self._opening.why)
        chain = export.chain
        state, seq = self._replay(export, progress)
        whole = state if seq == len(chain.hashes) else None
        self._check_games(whole, seq)
        compared = receipt_checks.compare(
            chain, keys, [x for x in receipts if x.game == chain.game]
        )
        logged = whole and _place_in_log(export, whole, keys)
        own = [chain.broken, *compared.findings, logged if isinstance(logged, Finding) else None]
        found = [TournamentFinding(x.seq, x.code, x.detail) for x in earliest_first(own)]
        found = sorted(found + self._findings, key=lambda each: each.seq)[:_MOST_FINDINGS]
        if self._unread and not found:
            raise Unreadable(f"one of the tournament's games cannot be read: {self._unread}")

        sound = None if found else whole
        notes = [*self._gaps, *compared.notes, *(x for y in self._games.values() for x in y.notes)]
        if sound and chain.log is not None and logged is None:
            notes.append("The proof from the log was ignored, because its key is not trusted.")
        if sound and (count := len(sound.open_games)):
            notes.append(f"The tournament has yet to record the end of {count:,} of its games.")
        if compared.key:
            unsigned = (x for x, y in self._games.items() if y.checked.verdict == "unauthenticated")
            notes += [f"No trusted key signed game {game}." for game in unsigned]
        seats = (seat for game in self._games.values() for seat in game.seats)
        return TournamentReport(
            tournament=export.id,
            verdict="faulty" if found else self._verdict(compared),
            findings=found,
            verified_through=min(seq, found[0].seq - 1) if found else seq,
            complete=sound is not None and sound.is_over,
            format=state.terms.format if state else None,
            status=sound.status if sound else None,
            round=state.round if state else 0,
            standings=_standings(sound) if sound else [],
            champion=champion(sound) if sound else None,
            games=[each.checked for each in self._games.values()],
            on_trust=[*on_trust(sound, self._stoppers()), *several_keys(seats)] if sound else [],
            key=compared.key,
            logged=logged if isinstance(logged, int) else None,
            receipts=compared.given,
            unchecked=list(dict.fromkeys(filter(None, notes))),
        )

    def _replay(
        self, export: TournamentExport, progress: Callable[[float], None]
    ) -> tuple[Tournament | None, int]:
        """The tournament as far as it follows the rules, and the `seq` that this is."""
        state, seq = None, 0
        summaries = (x.event.summary for x in export.records if isinstance(x.event, GameRecorded))
        # Such a game counts for nobody, so it need not fit its place. The report has a gap for it.
        self._written_off = {x.game for x in summaries if x == games.summary_of_damaged(x.game)}
        try:
            for step in replay(export):
                state, seq = step.after, step.record.seq
                self._compare(step)
                progress(seq / len(export.records))
        except Departure as departure:
            self._findings.append(departure.finding)
        return state, seq

    def _compare(self, step: Step) -> None:
        record = step.record
        match record.event:
            case GameSet(game=game):
                self._set_by[game] = record.seq
                if outline := self._outline(game):
                    flaw = game_checks.flaw_in_setting(step.after, game, record.at, outline)
                    if flaw:
                        self._find(record.seq, game, None if game in self._written_off else flaw)
                        # The other checks take the game to have the tournament's terms.
                        self._games[game] = self._games[game]._replace(outline=None)
            case GameRecorded(summary) if summary.game in self._written_off:
                self._gaps.append(f"Game {summary.game} is said to be damaged, and does not count.")
            case GameRecorded(summary) if outline := self._outline(summary.game):
                flaw = game_checks.flaw_in_ending(step.before, summary, record.at, outline)
                self._find(record.seq, summary.game, flaw)

    def _check_games(self, whole: Tournament | None, last: int) -> None:
        """`whole` is None if the replay stopped early. Later games may then be its own."""
        for game, kept in self._games.items():
            seq = self._set_by.get(game, max(last, 1))
            if fault := kept.fault:
                told = f"is faulty at its event {fault.seq}. {fault.detail}"
                self._find(seq, game, Flaw(fault.code, told))
            if game in self._doubled:
                self._find(seq, game, Flaw("extra_game", "is in the file more than once."))
            if whole and game not in self._set_by:
                self._find(seq, game, Flaw("extra_game", "is not one of this tournament's."))
        for each in whole.games if whole else ():
            seq = self._set_by[each.id]
            if outline := self._outline(each.id):
                self._find(seq, each.id, game_checks.flaw_in_rulings(each, outline))
                if outline.effects is None:
                    self._gaps.append(f"The rulings on game {each.id} cannot be read.")
                elif each.summary and len(outline.effects) > each.operator_rulings:
                    told = f"The standings do not yet follow the last ruling on game {each.id}."
                    self._gaps.append(f"{told} Export the tournament again.")
            elif each.id not in self._games and each.summary != games.summary_of_damaged(each.id):
                self._find(seq, each.id, self._why_missing(each.id))

    def _why_missing(self, game: str) -> Flaw | None:
        if game in self._damaged:
            return Flaw("missing_game", "is not in the file. The server says that it is damaged.")
        if self._is_cut_short:
            self._unread = self._unread or "the download was cut short"
        # The game may be the document that could not be read.
        told = "is not in the file. If the download was cut short, export it again."
        return None if self._unread else Flaw("missing_game", told)

    def _outline(self, game: str) -> Outline | None:
        return kept.outline if (kept := self._games.get(game)) else None

    def _find(self, seq: int, game: str, flaw: Flaw | None) -> None:
        if flaw:
            finding = TournamentFinding(seq, flaw.code, f"Game {game} {flaw.detail}", game)
            self._findings.append(finding)

    def _stoppers(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for game in self._games:
            if outline := self._outline(game):
                last = outline.lobby[-1]
                by = last.by if isinstance(last, GameCancelled) else outline.last.table.stopped_by
                found[game] = by or ""
        return found

    def _verdict(self, compared: receipt_checks.Compared) -> Verdict:
        of_games = {each.checked.verdict for each in self._games.values()}
        if not compared.key or "unauthenticated" in of_games:
            return "unauthenticated"
        has_gaps = self._gaps or compared.has_newer or "incomplete" in of_games
        return "incomplete" if has_gaps else "sound"


def _keep(game: AuditedGame) -> _Kept:
    report = game.report
    was_dealt = game.outline and game.outline.last.table.hand
    unproved: list[Topic] = [
        x.topic for x in report.answers if was_dealt and not x.ok and x.topic in _CLAIMS
    ]
    checked = CheckedGame(report.game, report.verdict, unproved)
    fault = next(iter(report.findings), None)
    return _Kept(checked, game.seats, game.outline, fault, list(_notes(report)))


def _notes(report: Report) -> Iterator[str]:
    if report.unchecked_bots:
        yield f"Moves by {named(report.unchecked_bots)} were not run again."
    for each in report.receipts:
        if each.standing == "newer":
            yield f"Your receipt for game {report.game} is newer than this file."
        elif each.standing in ("untrusted", "forged"):
            yield f"A receipt for game {report.game} was ignored, since no trusted key signed it."


def _place_in_log(
    export: TournamentExport, state: Tournament, keys: Collection[str]
) -> int | Finding | None:
    if (proof := export.chain.log) is None:
        return None
    entry = EndEntry("tournament", export.id, export.records[-1].seq, export.records[-1].hash)
    is_public = state.terms.visibility == "public"
    return log_checks.place_of(entry, proof, keys, is_public=is_public, has_ended=state.is_over)


def _standings(state: Tournament) -> list[CheckedStanding]:
    return msgspec.convert(standings_of(state, {}), list[CheckedStanding], from_attributes=True)
