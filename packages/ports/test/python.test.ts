import { dirname } from "node:path";
import { toolchain } from "../../../tools/toolchains.js";
import { testPort } from "./port.js";

/** The package goes in a folder of its own, so that its pytest plugin stays out of the shared environment. */
const install = "python -m pip install --quiet --no-deps --upgrade --target target/site . -r tests/requirements.txt";

testPort({
  language: "Python",
  requireToolchain: () => {
    process.env.PATH = `${dirname(toolchain("python"))}:${process.env.PATH}`;
  },
  checks: {
    "passes its own tests": `${install}; PYTHONPATH="$PWD/target/site" python -m pytest -q -n 2`,
    "gives the same rollouts on any Dask cluster": 'PYTHONPATH="$PWD/src" python -m pytest -q ../../../examples/dask',
    "passes ruff": "ruff check; ruff format --check",
    "passes mypy": "mypy",
  },
  build: "python -m compileall -q src",
  conformanceProgram: "env PYTHONPATH=src python -m seedpath.conformance",
  project: { create: "python -m venv venv; . venv/bin/activate", file: "main.py", run: "python main.py" },
});
