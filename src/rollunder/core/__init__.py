"""What all games share: dice, the state of a fight, and the protocols that a game fulfils."""
