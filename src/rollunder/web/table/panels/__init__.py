"""The parts of the screens that both games share."""
