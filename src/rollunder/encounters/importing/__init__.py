"""Other formats into encounters, and rosters out."""
