"""Advice in a running fight: what may be asked, and from what a player is answered."""
