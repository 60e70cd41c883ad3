"""The rules of Rummy. Pure: no network, store, clock or system randomness."""
