"""The rules on the field. Each is one function of dice and plain facts, and knows no board."""
