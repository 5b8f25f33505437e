"""Two screens for a table: a Textual one in `app`, and a line-by-line one in `plain`."""
