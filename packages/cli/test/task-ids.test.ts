import { canonicalJson, contentId } from "@seedpath/core";
import { describe, expect, test } from "vitest";
import { quietly, readTasks } from "./read-tasks.js";

describe("where the tasks are", () => {
  const tasks = [{ id: "a" }, { id: "b" }];
  const spellings = (value) => [JSON.stringify(value), JSON.stringify(value, null, 2)];

  test.each([
    [{ note: "x", tags: ["y"], examples: tasks }, {}],
    [{ data: { test: tasks } }, {}],
    [{ data: { train: [{ id: "t" }], test: tasks } }, { records: "data.test" }],
    [{ id: "suite", "a.b": tasks, a: { b: [] } }, { records: "a.b" }],
    [[{ tasks }], { records: "0.tasks" }],
    [{ ids: ["a", "b"] }, { records: "ids" }],
  ])("%j with %j", async (value, options) => {
    for (const name of ["t.json", "t.yaml", "t.jsonl", "t"]) {
      for (const text of spellings(value)) expect(await readTasks(name, text, options)).toEqual(quietly("a", "b"));
    }
  });

  test("--records applies to each line of JSON Lines", async () => {
    const lines = tasks.map((task) => `${JSON.stringify({ batch: [task] })}\n`).join("");
    expect(await readTasks("t.jsonl", lines, { records: "batch" })).toEqual(quietly("a", "b"));
  });

  test.each([
    [{ train: tasks, test: tasks }, {}, /several arrays.*--records train or --records test$/],
    [{ test: tasks }, { records: "tests" }, /no array "tests". Pass --records test$/],
    [{ id: "suite", tasks }, {}, /both an id of its own and an array.*--records tasks/],
  ])("%j with %j is refused", async (value, options, message) => {
    for (const name of ["t.json", "t.yaml"]) {
      await expect(readTasks(name, spellings(value)[1], options)).rejects.toThrow(message);
    }
  });

  test("a deeper array that is passed over is named", async () => {
    const { ids, warnings } = await readTasks("t.json", JSON.stringify({ authors: tasks, data: { test: tasks } }));
    expect([ids, warnings]).toEqual([["a", "b"], expect.stringContaining("--records data.test")]);
  });

  test("the messages of a lone task are no tasks", async () => {
    const messages = [{ role: "user", content: "Hi" }];
    expect(await readTasks("t.jsonl", JSON.stringify({ id: "a", messages }))).toEqual(quietly("a"));
    const [line, document] = spellings({ messages });
    const id = contentId(canonicalJson(messages));
    for (const text of [line, document]) {
      expect(await readTasks("t.json", text, { idFrom: ["messages"] })).toEqual(quietly(id));
    }
  });

  test.each([
    ["t.csv", { records: "x" }, "--records applies only"],
    ["t.jsonl", { header: false }, "--no-header applies only"],
    ["t.json", { quotes: false }, "--no-quotes applies only"],
  ])("a flag that %s cannot use is refused", async (name, options, message) => {
    await expect(readTasks(name, '{"id":"a"}', options)).rejects.toThrow(message);
  });
});

describe("the id's field", () => {
  test.each([
    ['{"meta":{"uid":12345678901234567890},"id":"x"}', "meta.uid", "12345678901234567890"],
    ['{"meta":{"uid":"x"},"meta.uid":"a"}', "meta.uid", "a"],
    ['{"a.b":{"C":["x","a"]}}', "a.b.c.1", "a"],
    ['{"question_id":81}', undefined, "81"],
    ['{"question_id":81,"task_id":"a"}', undefined, "a"],
  ])("%s with %s", async (line, idField, id) =>
    expect(await readTasks("t.jsonl", line, { idField })).toEqual(quietly(id)),
  );

  test("question_id does not stand in for an id that one task has lost", async () => {
    const lines = '{"id":"a","question_id":1}\n{"question_id":2}\n';
    await expect(readTasks("t.jsonl", lines)).rejects.toThrow("line 2: this task has no field id");
  });

  test("a prefix counts towards the limit, and hides no suspect id", async () => {
    const { ids, warnings } = await readTasks("t.txt", "0\n7.0\n", { idPrefix: "retail/" });
    expect([ids, warnings]).toEqual([["retail/0", "retail/7.0"], expect.stringContaining("float")]);
    await expect(readTasks("t.txt", "ab\n", { idPrefix: "x".repeat(4095) })).rejects.toThrow("the limit is 4096");
  });
});

describe("ids from content", () => {
  test("every format gives a program's id", async () => {
    const nested = { b: [1.5, null, true], a: 12345678901234567890n, 10: "\u00e9\n", 9: 1 };
    const id = contentId(" Why? ", "4", canonicalJson(nested));
    const json =
      '{"n": {"b": [1.50, null, true], "9": 1.0, "10": "\\u00e9\\n", "a": 12345678901234567890}, "A": 4, "q": " Why? "}';
    const csv = `A,q,n\n4, Why? ,"${canonicalJson(nested).replaceAll('"', '""')}"\n`;
    for (const [name, text] of Object.entries({ "t.jsonl": json, "t.yaml": `- ${json}`, "t.csv": csv })) {
      expect(await readTasks(name, text, { idFrom: ["q", "A", "n"] })).toEqual(quietly(id));
    }
  });

  test("identical rows are one task, whatever the order of their fields", async () => {
    const lines = '{"q":"a","n":1}\n{"q":"b","n":1}\n{"n":1,"q":"a"}\n';
    expect(await readTasks("t.jsonl", lines, { idFrom: ["q"] })).toEqual({
      ids: [contentId("a"), contentId("b")],
      warnings: "Identical rows count as one task, which leaves out 1 row: line 3 repeats line 1.",
    });
  });

  test.each([
    ['{"q":"a","n":1}\n{"q":"a","n":"1"}\n', /line 2: this task differs from that of line 1/],
    ['{"q":"a"}\n{"n":1}\n', /line 2: there is no field "q"/],
    ['{"q":"a"}\n{"q":null}\n', /line 2: .* all empty\.$/],
    ['{"q":"\\ud800"}\n', /line 1: .*surrogate/],
  ])("%j is refused", async (lines, message) => {
    await expect(readTasks("t.jsonl", lines, { idFrom: ["q"] })).rejects.toThrow(message);
  });

  test.each([
    ['q\r\n"a\r\nb"\r\n', "carriage return"],
    ["q\ncafe\u0301\n", "NFC"],
    ["n, q\n1, a\n", "a space follows each delimiter"],
  ])("text that saving may have changed gets a warning: %j", async (text, warning) => {
    expect((await readTasks("t.csv", text, { idFrom: ["q"] })).warnings).toContain(warning);
  });
});

describe("a table without a header", () => {
  test.each([
    ["t.csv", 't1,"a, b",x\nt2,c;d,y\n'],
    ["t.csv", "t1;1,5;x\nt2;2;y\n"],
    ["t", "t1\ta,b,c,d\nt2\te,f,g,h\n"],
    ["t.csv", "t1\nt2\n"],
  ])("%s, case %#", async (name, text) => {
    expect(await readTasks(name, text, { header: false, idField: "1" })).toEqual(quietly("t1", "t2"));
  });

  test.each([
    ["id,q\na,b\n", "looks like a header"],
    ["name,prompt\na,Say one\nb,Say two\n", "looks like a header"],
    ["t1;1,5\nt2;2,5\n", "fits too"],
  ])("%j gets a warning", async (text, warning) => {
    expect((await readTasks("t.csv", text, { header: false, idField: "1" })).warnings).toContain(warning);
  });
});

describe("the error recommends flags", () => {
  test.each([
    ["t.jsonl", '{"meta":{"uid":"a"},"q":"x y"}\n{"meta":{"uid":"b"},"q":"x z"}', /pass --id-field meta.uid$/],
    ["t.jsonl", '{"user_id":"a","q":"x y"}\n{"user_id":"a","q":"x z"}', /pass --id-from q$/],
    ["t.csv", ',"Q, $(it)",n\n0,x y,1\n1,x z,2\n', /pass --id-from '"Q, \$\(it\)"'$/],
    ["t.csv", "t1\nt2\n", /looks like a task.* pass --no-header --id-field 1$/],
    ["t.csv", "red\nblue\n", /is a header, pass --id-from red and if it is a task, pass --no-header --id-field 1$/],
    ["t.csv", "My tasks,\nq,a\nx y,1\n", /title above the header, remove it\.$/],
    ["t.jsonl", `{"q":"${"x ".repeat(2 ** 22)}","a":1}\n{"q":"y","a":1}`, /try --id-from q,a$/],
    ["t.jsonl", '{"id":"a","q":"x y"}\n{"id":"a","q":"x z"}', /Both would get the same seeds\.$/],
  ])("%s, case %#", async (name, text, message) => expect(readTasks(name, text)).rejects.toThrow(message));
});
