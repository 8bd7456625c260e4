"""A running fight: commands in, a view for each viewer out, undo, and the save file."""
