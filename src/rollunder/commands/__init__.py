"""The parts of the command language that both games use."""
