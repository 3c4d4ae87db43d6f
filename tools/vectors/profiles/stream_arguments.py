"""How the calls of the `numpy` and `cpython` profiles take their arguments, recorded from the peers."""

from collections.abc import Iterator
from dataclasses import replace

from cases import Case, Files
from streams.calls import Fields, call, refused
from streams.cpython_peer import CPythonPeer
from streams.numpy_peer import NumpyPeer

SEED: Fields = {"seed": 42}
THIRDS = [0.5, 0.25, 0.25]


def numpy_arguments() -> Iterator[Case]:
    run = NumpyPeer.case
    alone = call("integers", low=1), call("integers", low=0, endpoint=True), call("integers", low=2**63, times=3)
    yield run("lone-bound-at-its-limits", "numpy-10", "a lone bound checked as a lower one", SEED, *alone)
    below = refused("invalid-range", "integers", low=-3)
    yield run("lone-bound-negative", "numpy-10", "a range from the lone bound up to 0", SEED, below)
    lower = call("uniform", low=-3.0), call("uniform", high=3.0), refused("invalid-range", "uniform", low=2.0)
    yield run("lone-bound-of-uniform", "numpy-9", "a lone `low` taken as the upper bound", SEED, *lower)
    yield run("default-loc", "numpy-11", "a scale that needs a loc", SEED, call("normal", scale=2.5, size=4))
    yield run("default-endpoint", "numpy-10", "the upper bound drawn", SEED, call("integers", low=0, high=2, size=12))
    picks = call("choice", population=3, size=3, times=4), call("choice", population=9, size=5, replace=False)
    yield run("defaults-of-choice", "numpy-14", "`replace` or `shuffle` false by default", SEED, *picks)
    unshuffled = [call("choice", population=3, size=3, shuffle=False)]
    unshuffled.append(call("choice", population=3, size=3, shuffle=False, p=THIRDS))
    unshuffled.append(call("choice", population=3, size=3, shuffle=False, p=THIRDS, replace=False))
    yield run("shuffle-plays-no-part", "numpy-16", "another method when `shuffle` is false", SEED, *unshuffled)
    single = [call("choice", population=1, p=[1.0], replace=each) for each in (True, False)]
    yield run("one-weighted-item", "numpy-14", "no draw for a single item, or a list for one pick", SEED, *single)
    minus_zero = call("choice", population=2, p=[-0.0, 1.0])
    yield run("p-of-minus-0", "numpy-17", "a sign bit taken for a negative entry", SEED, minus_zero)
    for size in (0, 1):
        draws = [call(name, size=size) for name in ("random", "uniform", "normal")]
        draws += [call("integers", low=9, size=size), call("choice", population=9, size=size)]
        yield run(f"size-{size}", "numpy-9", "one value in place of a list", SEED, *draws)

    follow = call("spawn", count=2, follow=1)
    yield run("follow", "numpy-4", "following the child from before its first draw", SEED, follow, call("state"))
    yield run("follow-later", "numpy-4", "`follow` counted across calls", SEED, call("spawn", count=3), follow)

    checked = {
        "uniform": refused("invalid-range", "uniform", low=1.0, high=0.0, size=0),
        "normal": refused("invalid-range", "normal", loc=0.0, scale=-1.0, size=0),
        "p": refused("invalid-weights", "choice", population=2, p=[0.5, 0.25], size=0),
    }
    for name, bad in checked.items():
        yield run(f"size-0-checks-{name}", "numpy-17", "no checks when nothing is drawn", SEED, bad)
    too_many = refused("invalid-size", "choice", population=3, p=THIRDS, size=4, replace=False)
    yield run("too-many-with-p", "numpy-17", "blaming the weights", SEED, too_many)
    negative = [refused("invalid-size", name, size=-1) for name in ("random", "uniform", "normal")]
    negative += [refused("invalid-size", "integers", low=9, size=-1), refused("invalid-size", "spawn", count=-1)]
    counts = run("negative-counts", "numpy-17", "an empty list, or another code", SEED, *negative)
    yield replace(counts, needs="negative-index")
    repeated = replace(refused("invalid-range", "integers", low=0), times=2, digest=True)
    yield run("refusal-with-times", "numpy-17", "a list or a digest of refusals", SEED, repeated)
    digests = call("raw", digest=True), call("raw", times=0, digest=True), call("random", size=0, times=2, digest=True)
    yield run("short-digests", "numpy-5", "a comma for an empty list", SEED, *digests)


def cpython_arguments() -> Iterator[Case]:
    run = CPythonPeer.case
    below = refused("invalid-range", "randrange", start=-3)
    yield run("lone-bound-negative", "cpython-5", "a range from the lone bound up to 0", SEED, below)
    yield run("default-step", "cpython-5", "another step", SEED, call("randrange", start=-3, stop=4, times=8))
    one = call("choices", population=["a"]), call("choices", population=3, weights=THIRDS)
    yield run("default-k", "cpython-7", "one pick in place of a list, or no draw for a single item", SEED, *one)
    yield run("none-from-no-items", "cpython-7", "a refusal", SEED, call("choices", population=[], k=0))
    zeros = refused("invalid-weights", "choices", population=2, weights=[0.0, 0.0], k=0)
    yield run("k-0-checks-weights", "cpython-7", "no checks when nothing is drawn", SEED, zeros)
    too_many = refused("invalid-size", "sample", population=[], k=1)
    yield run("sample-from-no-items", "cpython-10", "the code of `choice`", SEED, too_many)
    refusal = [{"error": "invalid-size"}, str(CPythonPeer(SEED).perform("raw", {}))]
    negative = run("negative-k", "cpython-7", "a crash, or a draw", SEED, call("choices", population=3, k=-1))
    yield replace(negative, also={"value": refusal}, needs="negative-index")


def files() -> Files:
    return {"numpy/arguments": list(numpy_arguments()), "cpython/arguments": list(cpython_arguments())}
