"""The parts of the command language that every game uses."""
