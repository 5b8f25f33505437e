"""Pesten as a PettingZoo environment."""
