"""An encounter's map: its keys, its files, and where fighters stand on it."""
