"""Battlelords fighters from other formats."""
