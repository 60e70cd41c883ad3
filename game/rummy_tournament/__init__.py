"""The rules of tournaments. Pure: no network, store, clock or randomness.

A request becomes events in `terms`, `entries`, `rounds` or `results`, and `evolve` folds them.
`due` says what the server must do next, and `replay` lets an auditor make each decision again.
"""
