"""Encounters: reading, checking and writing them, and turning one into a fight's state."""
