"""Stepping through a record, with every hand open."""
