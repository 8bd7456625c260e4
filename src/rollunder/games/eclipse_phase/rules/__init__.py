"""The rules, compiled. They know nothing of files, commands or tactics."""
