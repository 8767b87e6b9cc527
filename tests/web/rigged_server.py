"""The `saddle` command, with search tournaments that never end and a /api/choices that has a bug."""

import os
import threading
from pathlib import Path


def endless(request):
    if "pid_file" in request:
        (draft := Path(request["pid_file"] + ".draft")).write_text(str(os.getpid()))
        draft.replace(request["pid_file"])
    threading.Event().wait()


if __name__ == "__main__":
    import rigged_server  # workers import a job by its module's name

    from saddlepoint.cli import main
    from saddlepoint.web import routes

    routes._RUNS["search"], routes.entries = rigged_server.endless, lambda: 1 / 0
    main()
