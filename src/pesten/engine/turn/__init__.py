"""What a move does to the state, up to the next decision."""
