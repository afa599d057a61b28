"""Fixtures, ladders, brackets and medal counts. A team or player here is only its number."""
