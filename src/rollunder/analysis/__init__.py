"""Odds, simulation and balance, for any game."""
