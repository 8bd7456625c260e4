"""Runs commands again, or ahead, on a copy: for corrections, offers and forms."""
