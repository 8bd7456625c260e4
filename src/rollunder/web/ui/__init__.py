"""The markup and controls from which every page is built."""
