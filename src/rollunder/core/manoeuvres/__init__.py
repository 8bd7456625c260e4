"""Where sensible tactics go, in any game. Nothing here is a rule, or rolls a die."""
