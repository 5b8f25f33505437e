"""What a seat knows of a round."""
