from .. import content_id, select
from .._ranks import cost_of
from .values import Json, Operation, read_float, read_number, read_value, written


def _named(given: Json) -> Json:
    return {"seed": read_number(given["seed"]), "name": given["name"]}


def _selecting(given: Json, function: Json, *arguments: int) -> Json:
    """The items are positions, so that each has its own weight even where two have one key."""
    keys = [read_value(key) for key in given["keys"]]
    weight = None if given["weights"] is None else [read_float(bits) for bits in given["weights"]].__getitem__
    chosen = function(range(len(keys)), *arguments, key=keys.__getitem__, weight=weight, **_named(given))
    return [str(keys[at]) for at in chosen] if isinstance(chosen, list) else str(keys[chosen])


def _assign(given: Json) -> str:
    groups: dict[str, float] = dict(zip(given["groups"], map(read_float, given["weights"]), strict=True))
    return select.assign(read_value(given["key"]), groups, **_named(given))


SELECT: dict[str, Operation] = {
    "unit": lambda given: written(select.unit(read_value(given["key"]), **_named(given))),
    "order": lambda given: _selecting(given, select.order),
    "sample": lambda given: _selecting(given, select.sample, int(given["k"])),
    "pick": lambda given: _selecting(given, select.pick),
    "assign": _assign,
    "content_id": lambda given: content_id(*map(read_value, given["texts"])),
    "cost": lambda given: written(cost_of(int(given["rank"]))),
}
