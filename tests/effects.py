"""One of each kind of effect, as the editor would begin it."""

from pesten.rules.effects import EFFECTS
from pesten.rules.keys import keys_of
from pesten.rules.text import Text


def _example(kind):
    sing = Text((("", "Sing"),))
    return kind(**{field: sing if key.free is Text else key.default for field, key in keys_of(kind).items()})


EXAMPLES = {word: _example(kind) for word, kind in EFFECTS.items()}
