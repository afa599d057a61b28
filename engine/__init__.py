"""The rules of the games: plain typed Python, with no Django and no I/O."""
