"""What is peculiar to each game's screens."""
