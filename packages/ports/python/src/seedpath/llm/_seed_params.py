import re
from dataclasses import replace
from typing import Any, Literal, SupportsIndex

from ._apply_seed import apply_seed
from ._options import check_choice
from ._providers import Provider, find_provider


def _python_field(row: Provider) -> str | None:
    """The table has the JavaScript SDKs' spellings, and the same vendors' Python SDKs have those in snake case."""
    if row.sdk_field in (None, row.wire_field):
        return row.wire_field
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", row.sdk_field or "")


def seed_params(
    provider: str | Provider,
    seed: SupportsIndex | None,
    *,
    on_unsupported: Literal["error", "warn", "omit"] = "error",
    spelling: Literal["python", "npm"] = "python",
    # The values are `Any` so that `**seed_params(...)` type-checks in an SDK's call.
) -> dict[str, Any]:
    """Returns the seed as keyword arguments for the provider's Python SDK. Without a seed, the result is empty.

    With `spelling="npm"` they are for the vendor's JavaScript SDK, and equal TypeScript's `seedParams`.

    >>> seed_params("mistral", 7)
    {'random_seed': 7}
    >>> seed_params("openrouter", 7)
    {'seed': 7, 'extra_body': {'provider': {'require_parameters': True}}}
    """
    row = find_provider(provider)
    check_choice(spelling, "spelling", "python", "npm")
    field = _python_field(row) if spelling == "python" else row.sdk_field or row.wire_field
    params = apply_seed(replace(row, wire_field=field), {}, seed, on_unsupported=on_unsupported).body
    if spelling == "npm" or row.sdk != "openai":
        return params
    # That SDK refuses keywords that it does not know, and its method for Responses does not know `seed`.
    known = {"seed": params.pop("seed")} if "seed" in params and row.protocol != "openai-responses" else {}
    return {**known, "extra_body": params} if params else known
