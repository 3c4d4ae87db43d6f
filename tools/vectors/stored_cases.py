"""What the cases of manifests and of saved contexts are both made from."""

import reference_manifest as reference
from cases import Case

Fields = dict[str, object]
SAFE = reference.SAFE

# Name: the mistake hunted, and a text for a task or a path.
TEXTS = {
    "quote-and-backslash": ("a quote or backslash left bare", 'a"b\\c\\u0041'),
    "short-escapes": ("a long escape where there is a short one", "\b\t\n\f\r"),
    "controls": ("upper-case hex, or an escape such as \\v or \\0", "".join(map(chr, range(0x20)))),
    "first-printable": ("escaping the space, or trimming", " ! "),
    "delete-and-c1": ("escaping every control character of Unicode", "~\x7f\x80\x85\x9f\xa0\xad"),
    "html": ("the escapes that make JSON safe in HTML", "<a href='/x?a=1&b=2'>+`</a>"),
    "line-separators": ("escaping U+2028 and U+2029", "\u2027\u2028\u2029\u202a"),
    "beyond-ascii": ("writing ASCII only, or normalising", "\u00e9e\u0301\u65e5\u200b"),
    "astral": ("a surrogate pair of escapes", "\U00010000\U0001f600\U0010ffff"),
    "end-of-the-plane": ("taking U+FFFD for damage, or dropping U+FEFF", "\ufeff\ud7ff\ue000\ufffd\ufffe\uffff"),
    "format-signs": ("text used as a format string", "%s%d{0}{}$1$&"),
    "empty": ("the empty text taken for none", ""),
}

GLOBAL_SEEDS = {
    "zero": 0,
    "negative": -7,
    "beyond-32-bits": 2**32,
    "round": 10**15,
    "largest-number": SAFE,
    "smallest-string": SAFE + 1,
    "not-a-float": SAFE + 2,
    "most-negative-number": -SAFE,
    "least-negative-string": -SAFE - 1,
    "lowest-of-64-bits": -(2**63),
    "beyond-63-bits": 2**63,
    "wraps-to-42": 2**64 + 42,
    "longest": 10**4300 - 1,
    "longest-negative": 1 - 10**4300,
    "disabled": None,
}

REPETITIONS = (2**31 - 1, 2**31, 2**32, 10**15, SAFE)


def root(name: str = "root", global_seed: int | None = 42, scheme: str = "classic", record: bool = True) -> Fields:
    written = None if global_seed is None else str(global_seed)
    return {"as": name, "scheme": scheme, "global_seed": written, "record": record}


def case(name: str, rule: int, hunts: str, op: str, given: Fields) -> Case:
    return Case(name, f"manifest-{rule}", hunts, reference.SOURCE, op, given, reference.answer(op, given))
