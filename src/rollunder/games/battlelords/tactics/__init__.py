"""How fighters choose for themselves, and attacks cut into steps for exact odds."""
