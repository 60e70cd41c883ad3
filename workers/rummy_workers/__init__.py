"""What the server does by itself: bot turns and clocks as RQ jobs, and the sweeper behind them."""
