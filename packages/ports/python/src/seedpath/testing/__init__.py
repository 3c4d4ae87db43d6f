"""Seeds for tests. pytest finds the fixtures `seed`, `seeds`, `rng` and `for_case` by itself."""

from ._identity import node_id_seed
from ._seeded import Seeded, file_seeds

__all__ = ["Seeded", "file_seeds", "node_id_seed"]
