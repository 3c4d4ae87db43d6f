"""Turns the words of a command into the line that a failure prints.

The lines for PowerShell hold for version 5.1 and for 7. The rules are in about_Quoting_Rules and about_Parsing of its
manual.
"""

import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Mapping

from .._errors import SeedingError, describe

Shell = Callable[[dict[str, str], list[str]], str]

# Holds a command line that PowerShell must not touch.
_ARGUMENTS = "SEEDPATH_ARGUMENTS"


def posix_line(variables: dict[str, str], command: list[str]) -> str:
    return " ".join([*(f"{name}={shlex.quote(value)}" for name, value in variables.items()), shlex.join(command)])


def _is_spelled_out(character: str) -> bool:
    """All but printable ASCII. PowerShell treats curly quotes as quotes, and on Windows Python writes to a pipe in a
    code page that lacks most characters.
    """
    return not " " <= character <= "~"


def _by_number(character: str) -> str:
    units = character.encode("utf-16-be", "surrogatepass")
    return "".join(f"$([char]{int.from_bytes(units[at : at + 2], 'big')})" for at in range(0, len(units), 2))


def _literal(text: str) -> str:
    if not any(map(_is_spelled_out, text)):
        return "'" + text.replace("'", "''") + "'"
    escaped = re.sub('[`$"]', r"`\g<0>", text)
    return '"' + "".join(_by_number(each) if _is_spelled_out(each) else each for each in escaped) + '"'


def _argument(word: str) -> str:
    return word if re.fullmatch(r"[A-Za-z][\w./-]*|--?[A-Za-z][A-Za-z-]*", word, re.ASCII) else _literal(word)


def _is_mangled(word: str) -> bool:
    """Before version 7.3, PowerShell drops an empty word, and escapes neither a quote nor a last backslash."""
    return word in ("", "--%") or '"' in word or word.endswith("\\")


def powershell_line(variables: dict[str, str], command: list[str]) -> str:
    """The line leaves the variables of the user's session as they were."""
    call = " ".join(["&", *map(_argument, command)])
    if any(map(_is_mangled, command[1:])):
        # After --%, PowerShell only expands variables. In Legacy mode, which every version has, it changes nothing
        # else.
        variables = {**variables, _ARGUMENTS: subprocess.list2cmdline(command[1:])}
        call = f"$PSNativeCommandArgumentPassing = 'Legacy'; & {_argument(command[0])} '--%' '%{_ARGUMENTS}%'"
    names = ", ".join(f"$env:{name}" for name in variables)
    steps = "; ".join([*(f"$env:{name} = {_literal(value)}" for name, value in variables.items()), call])
    return f"& {{ $old = {names}; try {{ {steps} }} finally {{ {names} = $old }} }}"


def choose_shell(env: Mapping[str, str], platform: str = sys.platform) -> Shell:
    """Git Bash and MSYS2 set MSYSTEM."""
    chosen = env.get("SEEDPATH_SHELL") or ("powershell" if platform == "win32" and not env.get("MSYSTEM") else "posix")
    if chosen in ("posix", "powershell"):
        return posix_line if chosen == "posix" else powershell_line
    fix = "Write posix or powershell, or unset it."
    raise SeedingError("invalid-options", f"SEEDPATH_SHELL: {describe(chosen)} is not a shell. {fix}")
