"""The local web page: HTTP and static files over the library. It holds no game logic."""
