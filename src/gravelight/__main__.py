"""`python -m gravelight`, for when the `gravelight` script is not on the path."""

from gravelight.cli.main import main

if __name__ == "__main__":
    main()
