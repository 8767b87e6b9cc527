"""Lists of sites as a function of a `Table`."""
