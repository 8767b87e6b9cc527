"""Games as data sets hold them. Each form has a small reader, which is tried before the grid reader."""
