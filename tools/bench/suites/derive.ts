import { DefaultSeedGenerator, type Scheme } from "@seedpath/core";
import { againstMaseval } from "../maseval.js";
import { type Round, type Row, race, timed } from "../measure.js";

const tasks = Array.from({ length: 2000 }, (_, index) => `task_${index}`);
const paths = Array.from({ length: 100 }, (_, index) => `agents/agent_${index}`);

function deriving(scheme: Scheme): Round {
  const root = new DefaultSeedGenerator({ globalSeed: 42, scheme });
  return timed(tasks.length * paths.length, () => {
    for (const task of tasks) {
      const run = root.forTask(task).forRepetition(0);
      for (const path of paths) run.deriveSeed(path);
    }
  });
}

export default async function derive(): Promise<Row[]> {
  return [
    await race({
      name: "`deriveSeed`, classic, logged",
      ours: deriving("classic"),
      ...againstMaseval(),
      minimumSpeedup: 2.5,
    }),
    await race({ name: "`deriveSeed`, wide, logged", ours: deriving("wide"), ...againstMaseval() }),
  ];
}
