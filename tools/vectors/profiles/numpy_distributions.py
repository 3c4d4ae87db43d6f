"""The `numpy-distributions` profile, recorded from NumPy."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cases import Case, Files
from streams.calls import Call, Fields, call, refused
from streams.chosen_draws import pcg64_before
from streams.numpy_distributions_peer import DistributionsPeer
from streams.numpy_peer import state_before
from streams.thresholds import either_side, output_of

TABLES = Path(__file__).parents[3] / "spec/tables"
SEED: Fields = {"seed": 42}
GREATEST = 2**64 - 1


def run(name: str, rule: int, hunts: str, start: Fields, *calls: Call) -> Case:
    return DistributionsPeer.case(name, f"numpy-distributions-{rule}", hunts, start, *calls)


def sized(step: Call, **fields: object) -> Call:
    return replace(step, arguments={**step.arguments, **fields})


def ordinary(name: str, rule: int, hunts: str, step: Call) -> Case:
    """Single draws, a few with a size, and a run that is long enough to take every common branch many times."""
    counts = step.name in ("poisson", "binomial")
    long = replace(sized(step, size=2000), digest=True) if counts else sized(step, size=2000, last=2)
    return run(name, rule, hunts, SEED, replace(step, times=4), sized(step, size=6), long)


def both_sides(name: str, rule: int, step: Call, first: int, highest: float = 1 - 2**-53) -> Iterator[Case]:
    for side, start in either_side(step, first, highest).items():
        yield run(f"{name}-{side}", rule, "a rejection test with a wrong term or constant", start, step)


def normal_output(x: float) -> int:
    """A raw output whose standard normal value is about x, from the rectangle of the widest layer."""
    width = json.loads((TABLES / "ziggurat.json").read_text())["widths"][0]
    return int(abs(x) / width) << 9 | (x < 0) << 8


def normals() -> Iterator[Case]:
    yield ordinary("standard", 1, "another sampler than normal's", call("standard_normal"))
    edges = {
        "negative-zero": ("0 for -0", 0x105),
        "tail": ("a tail with too few digits", (2**52 - 256) << 9),
        "wedge": ("a wedge that is always accepted", (2**52 - 1) << 9 | 200),
    }
    for name, (hunts, output) in edges.items():
        yield run(name, 1, hunts, state_before(output), call("standard_normal"))
        yield run(f"{name}-with-size", 1, hunts, state_before(output), call("standard_normal", size=128))
    yield ordinary("lognormal", 4, "the mean taken as the result's", call("lognormal", mean=0.3, sigma=1.7))
    yield run("lognormal-defaults", 4, "other defaults", SEED, call("lognormal"), call("lognormal", mean=2.0, size=2))
    yield run("lognormal-point", 4, "no draw at sigma 0", SEED, call("lognormal", mean=0.0, sigma=0.0))
    extremes = [call("lognormal", mean=mean, sigma=1.0) for mean in (800.0, -800.0)]
    yield run("lognormal-out-of-range", 4, "overflow taken for an error", SEED, *extremes)


def exponentials() -> Iterator[Case]:
    standard = call("exponential")
    yield ordinary("standard", 2, "inversion, or other bits for the layer", standard)
    yield ordinary("scaled", 2, "a rate in place of the scale", call("exponential", scale=2.7))
    yield run("long", 2, "a wrong limit or height", {"seed": 7}, call("exponential", size=100_000, last=40))
    yield run("scale-0", 2, "no draw at scale 0", SEED, call("exponential", scale=0.0))
    yield run("size-0", 2, "a size of 0 taken as absent", SEED, call("exponential", size=0))
    limits = json.loads((TABLES / "ziggurat-exponential.json").read_text())["limits"]
    edges = {
        "zero": (2, "the lowest three bits used", 0x2F),
        "inside-limit": (2, "a limit that is off by one", (limits[9] - 1) << 11 | 9 << 3),
        "at-limit": (2, "a limit that is off by one", limits[9] << 11 | 9 << 3),
        "top-layer": (2, "the top layer taken without a test", 2**63 | 1 << 3),
        "tail": (3, "a tail with too few digits", limits[0] << 11),
    }
    for name, (rule, hunts, output) in edges.items():
        yield run(name, rule, hunts, state_before(output), standard)
        yield run(f"{name}-with-size", rule, hunts, state_before(output), call("exponential", size=128))
    for name, second in {"start": 0, "end": GREATEST}.items():
        yield run(f"tail-{name}", 3, "log(u) for log(1 - u)", pcg64_before(limits[0] << 11, second), standard)
    for layer in (1, 100, 255):
        yield from both_sides(f"wedge-{layer}", 2, standard, (limits[layer] + 2**53) // 2 << 11 | layer << 3)


def gammas() -> Iterator[Case]:
    for shape in (1.0, math.nextafter(1, 2), 1.5, 7.3, 1e6, 1e300):
        yield ordinary(f"shape-{shape!r}".replace("+", ""), 5, "another method", call("gamma", shape=shape))
    for shape in (math.nextafter(1, 0), 0.5, 0.05, 0.001, 5e-324):
        yield ordinary(f"shape-{shape!r}", 6, "a value of shape + 1 scaled down", call("gamma", shape=shape))
    yield ordinary("scaled", 5, "a rate in place of the scale", call("gamma", shape=2.0, scale=0.3))
    yield run("shape-0", 5, "a draw at shape 0", SEED, call("gamma", shape=0.0, times=2))
    yield run("scale-0", 5, "no draw at scale 0", SEED, call("gamma", shape=2.0, scale=0.0))
    large, small = call("gamma", shape=1.1), call("gamma", shape=0.4)
    yield run("negative-root", 5, "a uniform draw for a root below 0", state_before(normal_output(-3)), large)
    for name, x in {"left": -2.0, "right": 2.5, "near-squeeze": -2.15}.items():
        yield from both_sides(name, 5, large, normal_output(x))
    yield from both_sides("tightest-squeeze", 5, call("gamma", shape=1.0001), normal_output(-2.15))
    for name, u in {"head": 0.5, "tail": 0.9}.items():
        yield from both_sides(name, 6, small, output_of(u), highest=0.8)
    yield run("head-zero", 6, "0 drawn again", state_before(0), small)


def betas() -> Iterator[Case]:
    for a, b in [(2.0, 5.0), (0.5, 3.0), (1.0, math.nextafter(1, 2)), (1e5, 0.2), (1e-320, 2.0)]:
        yield ordinary(f"gammas-{a!r}-{b!r}", 7, "the gamma values in the other order", call("beta", a=a, b=b))
    for a, b in [(1.0, 1.0), (0.5, 0.5), (0.9, 0.1), (1e-320, 1.0), (3e-103, 1e-103), (1e-103, 3e-103)]:
        yield ordinary(f"johnk-{a!r}-{b!r}", 8, "gamma values for small shapes", call("beta", a=a, b=b))
    for a, b in [(2.9e-103, 2.9e-103), (1e-200, 3e-200), (5e-324, 5e-324)]:
        yield run(f"tiny-{a!r}-{b!r}", 7, "two draws for tiny shapes", SEED, call("beta", a=a, b=b, size=20))
    small = call("beta", a=0.001, b=0.002)
    yield run("underflows", 8, "0 / 0 where both powers underflow", SEED, sized(small, size=60))
    pairs = {
        "first-underflows": (0.47, 0.3),
        "second-underflows": (0.48, 0.22),
        "both-underflow-first-larger": (0.4, 0.159),
        "both-underflow-second-larger": (0.4, 0.161),
        "first-zero": (0.0, 0.5),
        "second-zero": (0.5, 0.0),
        "both-zero": (0.0, 0.0),
    }
    for name, (u, v) in pairs.items():
        yield run(name, 8, "a power of 0 used as it is", pcg64_before(output_of(u), output_of(v)), small)
    yield from both_sides("johnk", 8, call("beta", a=0.7, b=0.4), output_of(0.6))


def dirichlets() -> Iterator[Case]:
    by_gammas = {"mixed": [0.3, 1.0, 4.5], "one": [2.0], "zeros": [0.0, 1.0, 0.0, 2.0], "at-0.1": [0.01, 0.1, 0.05]}
    for name, alpha in by_gammas.items():
        yield ordinary(name, 9, "a stick broken for larger shapes", call("dirichlet", alpha=alpha))
    by_stick = {
        "small": [0.05, 0.09, 0.02, 0.07],
        "below-0.1": [0.01, math.nextafter(0.1, 0), 0.05],
        "small-with-large-sum": [0.09] * 14,
        "small-one": [0.01],
        "small-leading-zero": [0.0, 0.05, 0.0, 0.05],
        "small-trailing-zeros": [0.05, 0.05, 0.0, 0.0],
        "tiny": [1e-200, 2e-200, 1e-200],
        "all-zero": [0.0, 0.0, 0.0],
    }
    for name, alpha in by_stick.items():
        yield ordinary(name, 10, "gamma values for small shapes", call("dirichlet", alpha=alpha))
    yield run("empty", 10, "no shapes refused", SEED, call("dirichlet", alpha=[]), call("dirichlet", alpha=[], size=2))


def poissons() -> Iterator[Case]:
    for lam in (1e-320, 0.1, 3.5, math.nextafter(10, 0)):
        yield ordinary(f"products-{lam!r}", 11, "inversion in place of products", call("poisson", lam=lam))
    yield run("default", 11, "another default", SEED, call("poisson", times=8), call("poisson", size=8))
    yield run("zero", 11, "a draw at 0", SEED, call("poisson", lam=0.0), call("poisson", lam=-0.0))
    for lam in (10.0, 37.5, 1e4, 1e10):
        yield ordinary(f"ptrs-{lam!r}", 12, "a wrong constant", call("poisson", lam=lam))
    yield run("long", 12, "a wrong squeeze", {"seed": 7}, call("poisson", lam=12.0, size=50_000, digest=True))
    ten = call("poisson", lam=10.0)
    for u in (0.027, 0.03, 0.04, 0.06, 0.1, 0.15, 0.5, 0.95, 0.99):
        yield from both_sides(f"mass-at-{u}", 12, ten, output_of(u))
    yield from both_sides("mass-of-large-mean", 12, call("poisson", lam=5000.5), output_of(0.95))
    # The logarithm of fdlibm, which V8 uses, is one unit off for these means.
    for lam in (1000095.0, 9000000009.0):
        yield from both_sides(f"nearest-log-{lam:.0f}", 12, call("poisson", lam=lam), output_of(0.95))
    for name, (u, v) in {"edge-zero": (0.0, 0.0), "negative": (0.02, 0.0), "height-zero": (0.999, 0.0)}.items():
        yield run(name, 12, "a division by 0 or log(0) as an error", pcg64_before(output_of(u), output_of(v)), ten)


def binomials() -> Iterator[Case]:
    inverted = [(1, 0.5), (10, 0.3), (10, 0.7), (60, 0.5), (120, 0.75), (10**12, 2e-11), (2**53 - 1, 1e-16), (7, 1.0)]
    for n, p in inverted:
        yield ordinary(f"inversion-{n}-{p!r}", 13, "another method, or log(1 - p)", call("binomial", n=n, p=p))
    nothing = call("binomial", n=0, p=0.5), call("binomial", n=9, p=0.0), call("binomial", n=0, p=1.0)
    yield run("nothing", 13, "a draw that cannot matter", SEED, *nothing)
    rare = call("binomial", n=1000, p=0.001)
    yield run("least", 13, "a search that starts at 1", state_before(0), rare)
    for name, chance in {"at-bound": 1e-13, "past-bound": 1e-14}.items():
        yield run(name, 13, "a search with another bound", state_before(output_of(1 - chance)), rare)
    for n, p in [(61, 0.5), (100, 0.69), (1000, 0.4), (10**6, 1e-4), (2**31 + 5, 0.9), (2**53 - 1, 0.5)]:
        yield ordinary(f"btpe-{n}-{p!r}", 14, "a wrong region or constant", call("binomial", n=n, p=p))
    wide, narrow = call("binomial", n=1000, p=0.4), call("binomial", n=64, p=0.5)
    yield run("long", 14, "a wrong squeeze", {"seed": 7}, replace(sized(wide, size=50_000), digest=True))
    regions = {
        "stirling-left": 0.7,
        "stirling-at-21": 0.7283,
        "recurrence-at-20": 0.733,
        "recurrence-left": 0.77,
        "mode": 0.8128,
        "recurrence-right": 0.86,
        "stirling-right": 0.92,
        "left-tail": 0.96,
        "right-tail": 0.99,
    }
    for name, u in regions.items():
        yield from both_sides(name, 14, wide, output_of(u))
    yield from both_sides("recurrence-far-out", 14, call("binomial", n=10**4, p=0.004), output_of(0.911), highest=0.085)
    for name, u in {"left": 0.95, "right": 0.999}.items():
        yield run(f"{name}-tail-at-zero", 14, "log(0) as an error", pcg64_before(output_of(u), 0), wide)
        beyond = pcg64_before(output_of(u), output_of(1e-15))
        yield run(f"{name}-tail-out-of-range", 14, "a count below 0 or above n", beyond, narrow)


def byte_strings() -> Iterator[Case]:
    for length in (0, 1, 4, 5, 8, 41):
        draws = call("bytes", length=length, times=3), call("state")
        yield run(f"length-{length}", 16, "whole outputs, another byte order, or no draw for 0", SEED, *draws)
    long = [call("bytes", length=length, digest=True) for length in (3072, 3073, 3076, 4099)]
    for name, first in {"long": [], "long-after-half-output": [call("integers", low=9)]}.items():
        calls = [step for draw in long for step in (draw, call("state"))]
        yield run(name, 16, "a bulk path that differs from single draws", SEED, *first, *calls)
    between = call("integers", low=9), call("exponential"), call("bytes", length=6), call("restore")
    yield run("half-output", 16, "the waiting half of an output lost", SEED, *between, call("bytes", length=3))


def refusals() -> Iterator[Case]:
    calls: dict[str, tuple[str, Fields]] = {
        "exponential-negative": ("exponential", {"scale": -1.0}),
        "exponential-negative-zero": ("exponential", {"scale": -0.0}),
        "exponential-negative-for-none": ("exponential", {"scale": -1.0, "size": 0}),
        "lognormal-negative": ("lognormal", {"mean": 0.0, "sigma": -1.0}),
        "lognormal-negative-zero": ("lognormal", {"mean": 0.0, "sigma": -0.0}),
        "gamma-negative-shape": ("gamma", {"shape": -1.0}),
        "gamma-negative-zero-shape": ("gamma", {"shape": -0.0}),
        "gamma-negative-scale": ("gamma", {"shape": 2.0, "scale": -1.0}),
        "beta-zero-a": ("beta", {"a": 0.0, "b": 1.0}),
        "beta-zero-b": ("beta", {"a": 2.0, "b": 0.0}),
        "beta-negative": ("beta", {"a": -1.0, "b": 2.0}),
        "dirichlet-negative": ("dirichlet", {"alpha": [1.0, -1.0]}),
        "poisson-negative": ("poisson", {"lam": -1.0}),
        "poisson-nan": ("poisson", {"lam": math.nan}),
        "poisson-infinite": ("poisson", {"lam": math.inf}),
        "poisson-past-int64": ("poisson", {"lam": 1e19}),
        "binomial-negative-n": ("binomial", {"n": -1, "p": 0.5}),
        "binomial-past-int64": ("binomial", {"n": 2**63, "p": 0.5}),
        "binomial-negative-p": ("binomial", {"n": 5, "p": -0.1}),
        "binomial-p-above-1": ("binomial", {"n": 5, "p": math.nextafter(1, 2)}),
        "binomial-nan-for-no-trials": ("binomial", {"n": 0, "p": math.nan}),
    }
    for name, (method, arguments) in calls.items():
        bad = refused("invalid-range", method, **arguments)
        yield run(name, 15, "bad input accepted, or a draw before the check", SEED, bad)


def files() -> Files:
    groups = {
        "normal": normals,
        "exponential": exponentials,
        "gamma": gammas,
        "beta": betas,
        "dirichlet": dirichlets,
        "poisson": poissons,
        "binomial": binomials,
        "bytes": byte_strings,
        "refusals": refusals,
    }
    return {f"numpy-distributions/{name}": list(group()) for name, group in groups.items()}
