"""Readers of the files in which Eclipse Phase characters are kept."""
