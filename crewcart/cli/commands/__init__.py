"""One module for each command, named after it. Only the one that is asked for is imported.

A module has a `DESCRIPTION` and an `EXAMPLE` for its help, `add_arguments(parser)`, and `execute(arguments)`, which
returns the exit status and raises InputError for bad input.
"""
