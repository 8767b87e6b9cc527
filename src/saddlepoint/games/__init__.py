"""The built-in games, one short file each, and the catalogue that names them."""
