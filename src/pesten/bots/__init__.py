"""Choosing a move from a view."""

from pesten.bots.loading import BUILT_IN, load_bot
from pesten.bots.running import Bot, BotError, announced, ask, play_round

__all__ = ["BUILT_IN", "Bot", "BotError", "announced", "ask", "load_bot", "play_round"]
