"""The verbs that every game has, most of them the referee's."""
