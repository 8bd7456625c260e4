"""How fighters choose their declarations for themselves."""
