"""The save file, and the history of steps that it holds."""
