from .. import DefaultSeedGenerator, SeedingError, parse_seed
from .values import Json, Operation, read_generator, read_number, read_value, written


def derive_in(scheme: str) -> Operation:
    def derive(given: Json) -> object:
        generator, per_repetition = read_generator({**given, "scheme": scheme})
        return written(generator.derive_seed(read_value(given["path"]), per_repetition))

    return derive


def play(generators: dict[str, DefaultSeedGenerator], call: Json) -> object:
    generator = generators[call["on"]]
    match call["call"]:
        case "for_task":
            generators[call["as"]] = generator.for_task(call["task"])
        case "for_repetition":
            generators[call["as"]] = generator.for_repetition(int(call["repetition"]))
        case "child":
            generators[call["as"]] = generator.child(call["name"])
        case "seed_log":
            return generator.seed_log
        case "derive_seed":
            try:
                return generator.derive_seed(call["name"], call["per_repetition"])
            except SeedingError as error:
                return {"error": error.code}
        case unknown:
            raise LookupError(f"There is no call {unknown}.")
    return None


def _run(given: Json) -> object:
    root = DefaultSeedGenerator(read_number(given["global_seed"]), scheme=given["scheme"])
    generators: dict[str, DefaultSeedGenerator] = {"root": root}
    return written([play(generators, call) for call in given["calls"]])


SCOPING: dict[str, Operation] = {"run": _run, "parse_seed": lambda given: written(parse_seed(given["text"]))}
