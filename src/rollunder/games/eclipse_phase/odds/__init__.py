"""An action cut into steps, so that `analysis` can work out its exact odds."""
