"""The screens of a fight: the referee's, a player's and the TV's."""
