"""Keys, routes, sockets and worker processes. Nothing here draws a screen."""
