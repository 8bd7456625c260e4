"""The game's own words in the command language. They read commands, and hold no rule."""
