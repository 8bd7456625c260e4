"""Runs of encounters, with the party carried from each into the next."""
