"""How much of a hand of gin does the deal decide? Plots the share of hands won, by dealt deadwood.

python first_deadwood.py games.ndjson    # Needs pandas and matplotlib.
"""

import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pandas
from matplotlib.figure import Figure

from rummy_game import Game

rummy = Path(sys.executable).with_name("rummy")
csv = subprocess.run(
    [rummy, "tabulate", "--of", "hands", *sys.argv[1:]], stdout=subprocess.PIPE, check=True
)
hands = pandas.read_csv(BytesIO(csv.stdout)).query("ruleset == 'gin' and reason == 'knock'")
if hands.empty:
    sys.exit("These files have no hand of gin that ended in a knock.")

best_held = Game.start("gin").view().rules.scoring.best_held
deadwood = hands.dealt.map(lambda cards: best_held(tuple(cards.split()))[1])
by_deal = (hands.points > 0).groupby(deadwood // 10 * 10).agg(won="mean", hands="size")
print(by_deal.rename_axis("deadwood from").round(2))

error = 1.96 * (by_deal.won * (1 - by_deal.won) / by_deal.hands) ** 0.5
axes = (figure := Figure()).subplots()
axes.errorbar(by_deal.index + 4.5, by_deal.won, yerr=error, marker="o", capsize=3)
axes.set(xlabel="Deadwood as dealt", ylabel="Share of hands won, with 95% intervals", ylim=(0, 1))
figure.savefig("first_deadwood.png")
