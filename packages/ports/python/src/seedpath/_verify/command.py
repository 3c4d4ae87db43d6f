"""Reads the arguments, prints the findings and chooses the exit status."""

import argparse
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

from .._checks import parse_seed
from .._errors import SeedingError
from .limits import bad_input
from .lines import open_text, read_lines
from .output import Output
from .summary import describe_run, summarise
from .verdict import Verdict, verify
from .wording import Place

_CHECK_FAILED, _BAD_INPUT = 1, 2
_TERMINAL_FINDINGS = 40
_NODE_ONLY = ("--against", "--generator", "--json")
_EPILOG = """\
example:
  python -m seedpath verify results.jsonl --seed 42

Exit status: 0 success, 1 a check failed, 2 bad usage or input."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse would print the user's arguments as they are, control characters included."""
        raise SeedingError("invalid-options", f"{message}. Usage: python -m seedpath verify FILE [--seed N]")


def _read_arguments(arguments: Sequence[str]) -> tuple[str, int | None]:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(prog="python -m seedpath", epilog=_EPILOG, formatter_class=layout, allow_abbrev=False)
    about = "check every seed of a manifest, a results file or a call log"
    command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "verify", help=about, description=about, epilog=_EPILOG, formatter_class=layout, allow_abbrev=False
    )
    command.add_argument("file", help="a manifest, a MASEval results file or a call log; - is standard input")
    command.add_argument("--seed", action="append", metavar="N", help="fail unless every row has this global seed")
    options, others = parser.parse_known_args(arguments)
    for other in others:
        if other.partition("=")[0] in _NODE_ONLY:
            parser.error(f"Only the Node command, seedpath verify, has {other.partition('=')[0]}")
    if others:
        parser.error(f"Unknown arguments: {' '.join(others)}")
    # With a repeated flag, only the last value would be checked, and the run would pass for both.
    if options.seed and len(options.seed) > 1:
        parser.error("Give --seed only once, because a run has one global seed")
    return options.file, parse_seed(options.seed[0]) if options.seed else None


def _verify_file(path: str, seed: int | None, out: Output) -> Verdict:
    findings = 0

    def report(label: str, place: Place, detail: str) -> None:
        nonlocal findings
        findings += 1
        if findings <= _TERMINAL_FINDINGS or not out.is_terminal:
            out.print(f"{label}: {place}: {detail}")

    name = "standard input" if path == "-" else path
    try:
        # Standard input is opened by its descriptor, because `sys.stdin` would decode by the locale.
        with open_text(0 if path == "-" else path) as file:
            verdict = verify(read_lines(file), name, seed, report)
    except SeedingError as error:
        raise SeedingError(error.code, f"{name}: {error}") from None
    except OSError as error:
        raise bad_input(f"{name}: {error.strerror}.") from None
    if out.is_terminal and findings > _TERMINAL_FINDINGS:
        out.print(f"and {findings - _TERMINAL_FINDINGS} more. Send the output to a file or a pipe to see all.")
    return verdict


def _run(arguments: Sequence[str], out: Output, err: Output) -> int:
    verdict = _verify_file(*_read_arguments(arguments), out)
    out.flush()
    for warning in verdict.warnings:
        err.print(f"warning: {warning}")
    out.print(summarise(verdict))
    out.print(describe_run(verdict.survey))
    return 0 if verdict.ok else _CHECK_FAILED


def main(arguments: Sequence[str]) -> int:
    """Gives the exit status."""
    out, err = Output(sys.stdout), Output(sys.stderr)
    status = _BAD_INPUT
    try:
        status = _run(arguments, out, err)
    except SystemExit:
        # Only --help ends this way.
        status = 0
    except SeedingError as error:
        err.print(f"error: {error}")
    except Exception:
        # Python's own status for a crash, as when memory runs out, is 1, which would say that the run is wrong.
        for line in traceback.format_exc().splitlines():
            err.print(line)
    out.flush()
    if out.loss:
        err.print(f"error: The output could not be written: {out.loss.strerror}.")
    err.flush()
    return _BAD_INPUT if out.loss or err.loss else status
