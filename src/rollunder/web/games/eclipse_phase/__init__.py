"""What is peculiar to the Eclipse Phase screens."""
