from django.dispatch import Signal

# With `user`, inside the transaction that changed how that person is shown.
renamed = Signal()
