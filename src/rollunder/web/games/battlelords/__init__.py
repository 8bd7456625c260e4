"""What is peculiar to the Battlelords screens."""
