"""Prints the iris rows, and scikit-learn's split of them for each [count, test share, seed] in the JSON argument."""

import json
import sys

from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

rows = [[number, *row] for number, row in enumerate(load_iris().data.tolist())]
splits = [
    train_test_split(rows[:count], test_size=share, random_state=seed) for count, share, seed in json.loads(sys.argv[1])
]
print(json.dumps({"rows": rows, "splits": [{"train": train, "test": test} for train, test in splits]}))
