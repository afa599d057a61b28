"""The automatic coach."""
