"""A table's websockets."""
