from browsing import browser, drop_replies, page, restartable, rigged_server, server, visit  # noqa: F401
