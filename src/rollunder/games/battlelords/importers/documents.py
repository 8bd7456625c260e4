"""Battlelords fighters come in rosters only."""

DOCUMENTS = ()
