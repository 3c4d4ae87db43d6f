"""The generators of the `episodes` profile, as the C++ standard library makes them."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

SOURCE = "libstdc++ 11 or later"

PROGRAM = """
#include <iostream>
#include <random>
#include <string>

int main(int, char** args) {
    std::seed_seq words{std::stoul(args[2]), std::stoul(args[3])};
    std::mt19937 rng(words);
    if (std::string(args[3]) == "-1") rng.seed(std::stoul(args[2]));
    std::uniform_int_distribution<int> solver_seed{1, 2147483647};
    for (int left = std::stoi(args[4]); left > 0; left--)
        std::cout << (std::string(args[1]) == "raw" ? rng() : solver_seed(rng)) << "\\n";
}
"""


@cache
def build() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    subprocess.run(["g++", "-x", "c++", "-", "-o", "draw"], input=PROGRAM, text=True, cwd=folder.name, check=True)
    return folder


def draw(kind: str, first_word: int, second_word: int | None, count: int) -> list[int]:
    """`raw` outputs or `solver` seeds. Without a second word, the first is the plain integer seed."""
    words = [first_word, -1 if second_word is None else second_word, count]
    output = subprocess.check_output([Path(build().name) / "draw", kind, *map(str, words)], text=True)
    return [int(line) for line in output.split()]
