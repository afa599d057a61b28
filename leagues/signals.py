"""How the apps above hear of a season's progress."""

from django.dispatch import Signal

# A season's ladder and bracket were worked out again and saved, because its results, fixtures,
# entries or settings changed. Sent with `sender=Season` and `season`, inside the transaction.
# A preview sends it too and rolls back, so act outside the database only through `on_commit`.
standings_changed = Signal()
