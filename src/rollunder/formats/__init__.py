"""Reading files as people really save them, and checking what they hold."""
