"""Eclipse Phase for the odds and the simulator. It holds no rule: it calls them."""
