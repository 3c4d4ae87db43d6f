"""An action is replayed many times, but a policy may reuse one buffer and an environment may change what it gets."""

from collections.abc import Callable
from copy import deepcopy

import numpy as np

from .snapshot import first_difference, snapshot

KeptAction = Callable[[], object]


def keep_action(action: object) -> KeptAction:
    """Replays the original object while it is unchanged, because an environment may recognise an action by identity."""
    copy = deepcopy(action)
    if copy is action or isinstance(action, np.ndarray):
        return lambda: deepcopy(copy)
    as_chosen = snapshot(action, (), "action")
    return lambda: deepcopy(copy) if first_difference(as_chosen, snapshot(action, (), "action")) else action
