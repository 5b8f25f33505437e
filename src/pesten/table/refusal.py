"""A table's way of saying no."""

from pesten.errors import PestenError


class Refusal(PestenError):
    """A command that the table does not carry out. Nothing has changed."""


class NothingToCatch(Refusal):
    """It keeps the engine's reason for programs, and tells people who was quicker, if anyone."""

    def explain(self, lang: str | None = None) -> str:
        return PestenError(
            "table.caught-already" if self.values else "table.nobody-to-catch", **self.values
        ).explain(lang)
