"""The games. Each package has the same skeleton, and `registry` lists them."""
