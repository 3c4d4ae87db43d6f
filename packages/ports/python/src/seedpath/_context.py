"""The state of a generator apart from its seed log, and how that state is saved as JSON."""

import inspect
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, fields

from ._checks import (
    check_flag,
    check_global_seed,
    check_path,
    check_repetition,
    check_task_id,
    global_seed_to_json,
    parse_seed,
)
from ._errors import SeedingError, describe
from ._schemes import Scheme, check_scheme


# A context is never changed. It is not frozen, because frozen dataclasses are slow to make and each scoping call makes
# one.
@dataclass
class Context:
    scheme: Scheme
    global_seed: int | None
    task_id: str | None
    rep_index: int | None
    path_prefix: str
    record: bool


CONTEXT_KEYS = tuple(field.name for field in fields(Context))


def check_context(
    scheme: object, global_seed: object, task_id: object, rep_index: object, path_prefix: object, record: object
) -> Context:
    return Context(
        check_scheme(scheme),
        None if global_seed is None else check_global_seed(global_seed),
        None if task_id is None else check_task_id(task_id),
        None if rep_index is None else check_repetition(rep_index),
        check_path(path_prefix),
        check_flag(record, "record"),
    )


def compact_json(value: object) -> str:
    """The same text as JavaScript's `JSON.stringify`."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def own_options_of(generator_class: type) -> list[str]:
    """The names of the parameters that subclasses add.

    Those with defaults are included, because restoring could otherwise silently use the default.
    """
    constructors = [vars(base)["__init__"] for base in generator_class.__mro__ if "__init__" in vars(base)]
    names = {
        parameter.name: None
        for constructor in constructors
        for parameter in list(inspect.signature(constructor).parameters.values())[1:]
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    }
    return [name for name in names if name not in CONTEXT_KEYS and not name.startswith("_")]


def save_context(context: Context, custom_type: str | None, own_options: list[str]) -> str:
    saved = {"format": 1, **asdict(context), "global_seed": global_seed_to_json(context.global_seed)}
    if custom_type is not None:
        saved |= {"scheme": "custom", "type": custom_type, "base_scheme": context.scheme}
    if own_options:
        saved["own_options"] = own_options
    return compact_json(saved)


def _read_object(text: str | bytes) -> dict[str, object]:
    try:
        saved = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (TypeError, ValueError, RecursionError) as error:
        raise SeedingError("invalid-context", f"A saved context is the text from to_json(): {error}.") from None
    if not isinstance(saved, dict):
        raise SeedingError("invalid-context", f"A saved context is a JSON object, not {describe(saved)}.")
    found = saved.get("format")
    if type(found) is not int or found != 1:
        fix = " Upgrade seedpath to open it." if isinstance(found, int) and found > 1 else ""
        message = f"The saved context has format {describe(found)}; this release reads format 1.{fix}"
        raise SeedingError("unsupported-format", message)
    return saved


def open_context(text: str | bytes, supplied_options: Collection[str]) -> tuple[Context, str | None]:
    """Returns the saved context and, if the generator computed its own seeds, the name of its class."""
    saved = _read_object(text)
    custom = saved.get("scheme") == "custom"
    for key in CONTEXT_KEYS + (("type", "base_scheme") if custom else ()):
        if key not in saved:
            raise SeedingError("invalid-context", f"The saved context has no {key}.")
    if saved.get("restorable") is False:
        cause = "The saved generator's seeds depended on more than its options, so restoring it would change them."
        raise SeedingError("invalid-context", f"{cause} Build the generator again, and scope it.")
    own_options = saved.get("own_options", [])
    for option in map(str, own_options if isinstance(own_options, list) else [own_options]):
        if option not in supplied_options:
            fix = "Call from_json on its class, and pass that option again by keyword."
            raise SeedingError("invalid-context", f"The saved generator had the option {describe(option)}. {fix}")
    values = {key: saved[key] for key in CONTEXT_KEYS}
    if isinstance(values["global_seed"], str):
        values["global_seed"] = parse_seed(values["global_seed"])
    if custom:
        values["scheme"] = saved["base_scheme"]
    return check_context(**values), str(saved["type"]) if custom else None
