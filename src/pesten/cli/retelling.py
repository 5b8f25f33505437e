"""Shows a checked record, and sums it up."""

from pesten.cli.screens import at_terminal
from pesten.engine.match import Match
from pesten.language.catalogue import Words
from pesten.terminal.replay.plain import PlainReplay
from pesten.terminal.replay.stepper import Stepper


def tell(match: Match, words: Words, step: bool, plain: bool) -> None:
    if not match.played:
        return
    stepper = Stepper(match, words)
    if not step:
        PlainReplay(stepper, spoken=plain).tell()
    elif plain or not at_terminal():
        PlainReplay(stepper, spoken=plain).step()
    else:
        from pesten.terminal.replay.app import run_replay

        run_replay(stepper)


def sum_up(match: Match, words: Words) -> None:
    score = match.score
    moves = sum(len(game.moves) for _, game in match.played)
    print(words("cli.checked", count=len(match.played), moves=moves))
    tally, places = score.tally(match.rules), score.places(match.rules, match.players)
    for key, names in (("score", places), ("gone", [name for name in tally if name not in places])):
        if names:
            print(words(f"cli.{key}", score=", ".join(f"{name} {tally[name]}" for name in names)))
    if match.winners:
        print(words("cli.winners", count=len(match.winners), names=words.join(match.winners)))
