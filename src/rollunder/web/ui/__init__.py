"""The controls, dialogs and frame from which every page is built."""
