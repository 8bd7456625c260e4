"""The words that declare and resolve a round, and those for between fights."""
