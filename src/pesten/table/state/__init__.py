"""What a table stores, and how it changes."""
