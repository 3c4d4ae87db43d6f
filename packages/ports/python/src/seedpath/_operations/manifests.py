from io import StringIO

from .. import DefaultSeedGenerator, build_manifest
from ..audit import SeedRow, read_rows
from .derivation import play
from .values import Json, Operation, read_number, written


def _generators_after(given: Json) -> dict[str, DefaultSeedGenerator]:
    generators: dict[str, DefaultSeedGenerator] = {
        root["as"]: DefaultSeedGenerator(read_number(root["global_seed"]), scheme=root["scheme"], record=root["record"])
        for root in given["roots"]
    }
    for call in given["calls"]:
        play(generators, call)
    return generators


def _build_manifest(given: Json) -> str:
    generators = _generators_after(given)
    return build_manifest([generators[name] for name in given["generators"]])


def _written_row(row: SeedRow) -> object:
    seeds, constants = ({each.path: each.seed for each in row.seeds if each.constant is kind} for kind in (False, True))
    place = {"scheme": row.scheme, "global_seed": row.global_seed, "task": row.task_id, "repetition": row.rep_index}
    return written({**place, "seeds": seeds, "constant_seeds": constants})


def _restore_context(given: Json) -> object:
    root: DefaultSeedGenerator = DefaultSeedGenerator.from_json(given["text"])
    generators = {"root": root}
    return {"saved": root.to_json(), "results": written([play(generators, call) for call in given["calls"]])}


MANIFEST: dict[str, Operation] = {
    "build_manifest": _build_manifest,
    "read_manifest": lambda given: [_written_row(row) for row in read_rows(StringIO(given["text"]))],
    "save_context": lambda given: _generators_after(given)[given["generator"]].to_json(),
    "restore_context": _restore_context,
}
