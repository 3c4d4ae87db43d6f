from typing import cast

import numpy as np
from cases import installed

from .calls import Allowance, Call, Fields, Peer
from .cpython_peer import untempered
from .numpy_distributions_peer import LAST_PLACES, last_of


def legacy_state_before(*outputs: int, gauss: float | None = None) -> Fields:
    """A position whose next raw outputs are the given ones. Its words are mostly small, to keep the case short."""
    words = [*map(untempered, outputs), *(2654435761 * count % 2**32 for count in range(1, 25))]
    return {"state": {"words": words + [1] * (624 - len(words)), "index": 0, "gauss": gauss}}


class LegacyPeer(Peer):
    source = installed("numpy")
    stream: np.random.RandomState

    def __init__(self, start: Fields) -> None:
        self.stream = np.random.RandomState(cast(int, start.get("seed", 0)))
        if "state" in start:
            position = cast(Fields, start["state"])
            words, gauss = np.array(position["words"], np.uint32), cast(float | None, position["gauss"])
            self.stream.set_state(("MT19937", words, cast(int, position["index"]), gauss is not None, gauss or 0.0))

    def perform(self, name: str, arguments: Fields) -> object:
        population = [arguments.pop("population")] if "population" in arguments else []
        match name:
            case "raw":
                return self.stream.randint(2**32)
            case "state":
                saved = self.stream.get_state(legacy=False)
                gauss = saved["gauss"] if saved["has_gauss"] else None
                return {"words": saved["state"]["key"].tolist(), "index": saved["state"]["pos"], "gauss": gauss}
            case "shuffle":
                items = list(range(population[0]) if isinstance(population[0], int) else cast(list[int], population[0]))
                self.stream.shuffle(items)
                return items
        last = arguments.pop("last", None)
        return last_of(getattr(self.stream, name)(*population, **arguments), last)

    @classmethod
    def allowance(cls, step: Call) -> Allowance | None:
        """Rule numpy-legacy-4."""
        if step.name not in ("normal", "state"):
            return None
        return Allowance(LAST_PLACES, LAST_PLACES * abs(cast(float, step.arguments.get("loc", 0.0))))
