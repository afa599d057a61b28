from django.dispatch import Signal

# An entry is about to be undone. Argument: `entry`. A receiver that relies on it raises a Refusal.
undoing = Signal()
