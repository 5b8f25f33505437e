"""The vocabulary of house rules, as plain immutable types."""
