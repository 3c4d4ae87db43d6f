"""The rules of spec/rules/select.md, written for plainness and apart from the packages."""

import hashlib
import math

from reference_requests import Refusal
from reference_schemes import message


def _checked(text: str) -> str:
    if any(0xD800 <= ord(character) <= 0xDFFF for character in text):
        raise Refusal("invalid-text")
    return text


def rank(seed: int, name: str, key: str) -> int:
    digest = hashlib.sha256(message("wide", seed, _checked(key), None, _checked(name))).hexdigest()
    return int(digest[:16], 16) // 2**11


def cost(of_rank: int) -> float:
    m, total, step = (2**53 - of_rank) / 2**53, 0.0, 0.5
    while m < 1:
        m, total = 2 * m, total + 1
    for _ in range(47):
        m = m * m
        if m >= 2:
            m, total = m / 2, total - step
        step = step / 2
    return total


def _in_order(keys: list[str], ranks: list[int], weights: list[float] | None) -> list[str]:
    if weights is None:
        return [key for _, _, key in sorted((at, key.encode(), key) for at, key in zip(ranks, keys, strict=True))]
    if any(math.isnan(weight) or math.isinf(weight) or weight < 0 for weight in weights):
        raise Refusal("invalid-weight")
    rows = zip(keys, ranks, weights, strict=True)
    return [row[-1] for row in sorted((cost(at) / weight, at, key.encode(), key) for key, at, weight in rows if weight)]


def _distinct(keys: list[str]) -> list[str]:
    if len(set(keys)) < len(keys):
        raise Refusal("duplicate-key")
    return keys


def _first(keys: list[str], count: int) -> list[str]:
    if len(keys) < count:
        raise Refusal("too-few-items")
    return keys[:count]


def order(seed: int, name: str, keys: list[str], weights: list[float] | None) -> list[str]:
    return _in_order(_distinct(keys), [rank(seed, name, key) for key in keys], weights)


def sample(seed: int, name: str, keys: list[str], weights: list[float] | None, k: int) -> list[str]:
    return _first(_distinct(_in_order(keys, [rank(seed, name, key) for key in keys], weights)[: k + 1]), k)


def pick(seed: int, name: str, keys: list[str], weights: list[float] | None) -> str:
    return _first(order(seed, name, keys, weights), 1)[0]


def assign(seed: int, name: str, key: str, groups: list[str], weights: list[float]) -> str:
    return _first(_in_order(groups, [rank(seed, f"{name}/{group}", key) for group in groups], weights), 1)[0]


def content_id(texts: list[str]) -> str:
    if not texts:
        raise Refusal("invalid-text")
    encoded = [_checked(text).encode() for text in texts]
    return hashlib.sha256(b"".join(b"%d:%b," % (len(text), text) for text in encoded)).hexdigest()[:16]
