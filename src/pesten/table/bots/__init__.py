"""The bots that play at a table, and hints."""
