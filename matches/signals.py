"""How the apps above hear of results. Both are sent inside the transaction, with `sender=Match`.

A preview sends `result_changed` too and then rolls back, so a receiver acts on the world outside
only through a job or `on_commit`.
"""

from django.dispatch import Signal

# A confirmed result came, changed or went. Arguments: `matches`, already saved and all under one
# rulebook, and `review`, to which a receiver adds what else moved and what needs a ruling.
result_changed = Signal()

# A report is waiting on somebody, as its status says. Arguments: `match` and `report`.
report_waiting = Signal()
