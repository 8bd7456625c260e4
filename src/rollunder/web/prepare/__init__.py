"""Every screen but the fight: Home, building an encounter, and the party between fights."""
