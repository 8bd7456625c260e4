"""The geometry of a map: what stands on it, and what that does to sight, cover and walking."""
