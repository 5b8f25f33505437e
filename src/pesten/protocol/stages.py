"""Where a table stands, and what it waits for. Apart from the messages, so that these can be compiled."""

from enum import Enum


class Stage(Enum):
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN = "between"  # two rounds
    TIED = "tied"  # the match is over, unless everyone wants a deciding round
    FINISHED = "finished"


class Why(Enum):
    MOVE = "move"
    ANSWER = "answer"  # the proposal, with `agree` or `decline`
    AGREE = "agree"  # to the rules in force
    READY = "ready"
    ONE_MORE = "onemore"


class Missing(Enum):
    PLAYERS = "players"  # there are too few
    CARDS = "cards"  # for so many players
    TEAMS = "teams"  # they need an even number, from four
    PEOPLE = "people"  # only bots would play, in a match without an end
