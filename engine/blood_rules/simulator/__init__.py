"""Whole matches, square by square, through the rules in `field`. Start at `match.play`."""
