"""Where a command's dice come from: typed, queued or rolled by the program."""
