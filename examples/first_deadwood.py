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
command = [rummy, "tabulate", "--of", "hands", *sys.argv[1:]]
csv = subprocess.run(command, stdout=subprocess.PIPE, check=False)
if csv.returncode:
    sys.exit(csv.returncode)  # It has said why.
hands = pandas.read_csv(BytesIO(csv.stdout)).query("ruleset == 'gin' and reason == 'knock'")
if hands.empty:
    sys.exit("These files have no hand of gin that ended in a knock.")

# An arena plays each deal twice, and the two are not independent.
hands = hands.drop_duplicates("dealt")
best_held = Game.start("gin").view().rules.scoring.best_held
deadwood = hands.dealt.map(lambda cards: best_held(tuple(cards.split()))[1])
by_deal = (hands.points > 0).groupby(deadwood // 10 * 10).agg(won="mean", hands="size")
print(by_deal.rename_axis("deadwood from").round(2))

# Wilson's interval, which holds for a group with few hands or no wins.
won, weight = by_deal.won, 1.96**2 / by_deal.hands
middle = (won + weight / 2) / (1 + weight)
error = (weight * won * (1 - won) + weight**2 / 4) ** 0.5 / (1 + weight)
axes = (figure := Figure()).subplots()
axes.plot(by_deal.index + 4.5, won, marker="o")
axes.vlines(by_deal.index + 4.5, middle - error, middle + error)
axes.set(xlabel="Deadwood as dealt", ylabel="Share of hands won, with 95% intervals", ylim=(0, 1))
figure.savefig("first_deadwood.png")
