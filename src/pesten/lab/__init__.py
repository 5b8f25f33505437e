"""Many rounds, and their statistics."""
