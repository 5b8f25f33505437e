"""Rounds played to their end at full speed, without views or events."""
