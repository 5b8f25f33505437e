"""A finished round, seen again: its positions with every hand open, and what each choice was worth."""
