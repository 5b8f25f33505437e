"""One person's connection to a table, in this process or on a server."""
