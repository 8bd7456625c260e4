"""Fog of war: the ground that each side has seen, and so what its players are sent of the map."""
