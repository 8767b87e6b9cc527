"""From bytes, text or a Python object to one `Table` of cells. `source.open_table` is the way in."""
