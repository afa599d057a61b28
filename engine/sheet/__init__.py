"""The match sheet of any game: a list of entries that only grows, folded into a state."""
