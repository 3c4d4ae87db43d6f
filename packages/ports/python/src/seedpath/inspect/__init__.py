"""Datasets for Inspect AI whose ids, subsets and answer orders do not depend on a sample's position.

The plug-in that seeds Inspect's model calls needs no import: set `SEEDPATH_INSPECT_SEED`.
"""

from ._datasets import order_choices, subset, with_content_ids

__all__ = ["order_choices", "subset", "with_content_ids"]
