"""The one general exact linear-programming routine."""
