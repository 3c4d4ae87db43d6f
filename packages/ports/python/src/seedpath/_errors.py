import reprlib


class SeedingError(Exception):
    """The error that seedpath raises for anything that it refuses.

    `code` is stable and listed in the spec. The message is meant for people, and may change.
    """

    def __init__(self, code: str, message: str) -> None:
        # Pickle rebuilds an exception from these arguments, which is how it leaves a worker process.
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


def describe(value: object) -> str:
    """A short, printable form of any value, for error messages."""
    if isinstance(value, int) and value.bit_length() > 256:
        return f"an integer of {value.bit_length()} bits"  # `repr` refuses the longest.
    short = reprlib.Repr()
    short.maxstring = short.maxother = 80
    return short.repr(value)
