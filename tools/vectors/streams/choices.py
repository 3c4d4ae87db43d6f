"""What the cases of `choice` share, since `Generator` and `RandomState` take the same arguments."""

import math

from .calls import refused

P = [0.1, 0.0, 0.45, 0.05, 0.2, 0.0, 0.2]

REFUSED_CHOICES = {
    "no-items": refused("invalid-items", "choice", population=[]),
    "negative-size": refused("invalid-size", "choice", population=3, size=-1),
    "too-many": refused("invalid-size", "choice", population=3, size=4, replace=False),
    "p-length": refused("invalid-weights", "choice", population=3, p=[0.5, 0.5]),
    "p-negative": refused("invalid-weights", "choice", population=2, p=[1.5, -0.5]),
    "p-nan": refused("invalid-weights", "choice", population=2, p=[1.0, math.nan]),
    "p-sum": refused("invalid-weights", "choice", population=2, p=[0.5, 0.5 + 2e-8]),
    "p-too-few": refused("invalid-weights", "choice", population=7, p=P, size=6, replace=False),
}
