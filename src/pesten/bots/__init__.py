"""Choosing a move from a view."""

from pesten.bots.hard import Hard
from pesten.bots.loading import BUILT_IN, load_bot
from pesten.bots.running import Bot, BotError, play_round
from pesten.bots.running import announced as announced  # for tables, and not public
from pesten.bots.running import ask as ask
from pesten.bots.running import ask_to_interrupt as ask_to_interrupt

__all__ = ["BUILT_IN", "Bot", "BotError", "Hard", "load_bot", "play_round"]
