"""Readers and writers. A reader returns any game that it finds; it is `solve` that refuses."""
