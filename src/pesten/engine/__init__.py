"""The rules of the game, once. No clock, no I/O and no global random state."""
