"""What each command does to a table."""
