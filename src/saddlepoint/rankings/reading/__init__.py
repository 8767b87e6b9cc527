"""Match results as a function of a `Table`."""
