"""A table's way of saying no."""

from pesten.errors import PestenError


class Refusal(PestenError):
    """A command that the table does not carry out. Nothing has changed."""
