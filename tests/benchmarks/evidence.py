"""How often the luck and partners reports catch a planted cheat, and accuse honest play."""

from random import Random

from tests.support.cheats import Pool, is_accused, luck_trial, partners_trial

RULESET, SEATS = "basic", 3
HANDS = (50, 100, 200)
SHARES = (0.25, 0.5, 1)
HONEST_POOL, CHEATING_POOL = 4050, 540


def run(_):
    honest = Pool(RULESET, SEATS, HONEST_POOL)
    yield from _partners(honest)
    yield from _luck(honest)


def _luck(honest):
    def rates(rigged, share, test):
        return _rates(2000, lambda rng, n: test(luck_trial(rng, honest, rigged, share, n)))

    def finds_bad_luck(report):
        return any(line.unusual and line.seen < line.expected for line in report.measures)

    yield "luck, false alarms", rates(honest, 0, lambda report: report.verdict != "ordinary")
    for cheat in ("deals", "draws"):
        rigged = Pool(RULESET, SEATS, CHEATING_POOL, cheat)
        for share in SHARES:
            label = f"luck, worse of two {cheat} in {share:.0%} of hands"
            yield label, rates(rigged, share, finds_bad_luck)


def _partners(honest):
    def rates(trials, share, test):
        return _rates(trials, lambda rng, n: test(partners_trial(rng, honest, feeding, share, n)))

    feeding = Pool(RULESET, SEATS, CHEATING_POOL, "feeds")
    yield "partners, false alarms", rates(1000, 0, lambda report: report.verdict == "unusual")
    for share in SHARES:
        yield f"partners, feeding in {share:.0%} of hands", rates(200, share, is_accused)


def _rates(trials, is_flagged):
    rng = Random(0)
    return ", ".join(
        f"{sum(is_flagged(rng, hands) for _ in range(trials)) / trials:.1%} at {hands} hands"
        for hands in HANDS
    )
