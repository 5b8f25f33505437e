"""Writing the game as static files, which play with no server."""

from pesten.errors import PestenError


class SiteError(PestenError):
    """The site cannot be written."""
