"""The simulator beside the roster: its figures, balance, and fights to watch on the map."""
