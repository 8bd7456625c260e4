"""The parts of the screens that every game shares."""
