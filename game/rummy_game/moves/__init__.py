"""The mechanics of play, one `Move` each. A ruleset switches one on by naming it."""
