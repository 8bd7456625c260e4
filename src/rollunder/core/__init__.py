"""What both games share: dice, tallies, the state of a fight, and the protocol a game fulfils."""
