"""`python -m saddlepoint` is the `saddle` command."""

from saddlepoint.cli import main

if __name__ == "__main__":
    main()
