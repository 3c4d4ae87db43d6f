from collections.abc import Sequence

POSITION_ADVICE = "Give the samples ids of their own, or use seedpath.inspect.with_content_ids(dataset)."


def look_like_positions(ids: Sequence[object], dataset_size: int) -> bool:
    """Whether these could be the ids 1, 2, 3... that Inspect assigns. Inspect does not record that it assigned them."""
    return len(ids) > 0 and all(isinstance(each, int) and 1 <= each <= dataset_size for each in ids)
