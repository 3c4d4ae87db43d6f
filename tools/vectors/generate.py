"""Records conformance-vectors/v1 from the peers. With --check it only reports files that differ."""

import argparse
import hashlib
import importlib
import json
import sys
from pathlib import Path

from cases import Case, Files
from partial_profiles import parts_of

HERE = Path(__file__).resolve().parent
VECTORS = HERE.parents[1] / "conformance-vectors" / "v1"


def record_all() -> Files:
    files: Files = {}
    for module in sorted((HERE / "profiles").glob("[!_]*.py")):
        recorded = importlib.import_module(f"profiles.{module.stem}").files()
        if taken := sorted(recorded.keys() & files.keys()):
            raise ValueError(f"{module.name} records {taken}, which would replace the cases of another module")
        files.update(recorded)
    return files | parts_of(files)


def format_file(name: str, cases: list[Case]) -> str:
    """One case a line, so that a diff shows exactly which cases were added."""
    lines = []
    for case in cases:
        fields = {key: value for key, value in vars(case).items() if key != "name" and value is not None}
        lines.append(json.dumps({"id": f"{name}/{case.name}", **fields}, allow_nan=False))
    return f'{{"profile": "{name.split("/")[0]}", "cases": [\n' + ",\n".join(lines) + "\n]}\n"


def format_all(files: Files) -> dict[Path, str]:
    texts: dict[Path, str] = {}
    entries = []
    for name, cases in sorted(files.items()):
        text = texts[VECTORS / f"{name}.json"] = format_file(name, cases)
        entry = {"cases": len(cases), "sha256": hashlib.sha256(text.encode("ascii")).hexdigest()}
        entries.append(f'"{name}.json": {json.dumps(entry)}')
    texts[VECTORS / "manifest.json"] = '{"version": 1, "files": {\n' + ",\n".join(entries) + "\n}}\n"
    return texts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check

    texts = format_all(record_all())
    problems = [f"{path} is not produced by any profile" for path in VECTORS.rglob("*.json") if path not in texts]
    for path, text in texts.items():
        if not check:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode("ascii"))
        elif not path.exists() or path.read_bytes() != text.encode("ascii"):
            problems.append(f"{path} differs from what the peers produce")
    print("\n".join(problems) or f"{len(texts) - 1} vector files equal what the peers produce")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
