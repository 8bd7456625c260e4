"""Chooses among the legal actions by playing the fight out, in any game."""
