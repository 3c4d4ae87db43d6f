// Finds what a program that was written against one API report could no longer do with another. Each released export
// must still be there, with its members and parameters, and the compiler must accept its successor in its place.
import { type ClassDeclaration, Node, Project, type SourceFile, SyntaxKind, ts } from "ts-morph";
import { repositoryRoot } from "../toolchains.js";

type Declarations = Map<string, Node[]>;

const project = new Project({
  compilerOptions: {
    strict: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    lib: ["lib.es2024.d.ts"],
    types: ["node"],
    typeRoots: [`${repositoryRoot}/node_modules/@types`],
  },
});

/** The file exists in memory only. Its place in the repository lets a report's imports resolve. */
const sourceFile = (name: string, code: string): SourceFile =>
  project.createSourceFile(`${repositoryRoot}/api/${name}`, code, { overwrite: true });

/** A protected member would make two classes unrelated, though subclasses rely on it as others do on a public one. */
function codeOf(report: string): string {
  const code = /^```ts\r?\n([\s\S]*)^```/m.exec(report)?.[1];
  if (code === undefined) throw new Error("An API report has no code.");
  return `${code.replace(/^\s*\/\/.*\n/gm, "").replace(/^(\s+)protected (?!constructor)/gm, "$1")}\nexport {};`;
}

function declarationsOf(file: SourceFile): Declarations {
  const byName: Declarations = new Map();
  for (const statement of file.getStatements()) {
    const named = Node.isVariableStatement(statement) ? statement.getDeclarations()[0] : statement;
    if (named && Node.hasName(named)) byName.set(named.getName(), [...(byName.get(named.getName()) ?? []), statement]);
  }
  return byName;
}

const textOf = (nodes: Node[] = []): string =>
  nodes.map((node) => node.getText().replace(/^export (default )?/, "")).join("\n");

const namesIn = (nodes: Node[] = []): string[] =>
  nodes.flatMap((node) => node.getDescendantsOfKind(SyntaxKind.Identifier).map((name) => name.getText()));

const classIn = (nodes: Node[] = []): ClassDeclaration | undefined => nodes.find(Node.isClassDeclaration);

/** A list of words may grow, and so may the provider table. `lostParts` sees to it that neither shrinks. */
const mayGrow = (text: string): boolean => /^(type \w+ = "[^"]*"( \| "[^"]*")*;$|interface SdkFields )/.test(text);

/** A class passes no change on to what names it, because a program gets its instances from today's class. */
function changedNames(released: Declarations, current: Declarations): Set<string> {
  const changed = new Set<string>();
  for (const [name, nodes] of released) {
    const [before, after] = [textOf(nodes), textOf(current.get(name))];
    if (before !== after && !(mayGrow(before) && mayGrow(after))) changed.add(name);
  }
  for (const name of changed) {
    if (classIn(current.get(name))) continue;
    for (const [other, nodes] of released) if (namesIn(nodes).includes(name)) changed.add(other);
  }
  return changed;
}

/** The compiler does not miss an optional member, a parameter or one value of a result. */
function partsOf(nodes: Node[]): string[] {
  return nodes
    .flatMap((node) => [node, ...node.getDescendants()])
    .flatMap((node) => {
      if (Node.isPropertySignature(node) || Node.isMethodSignature(node)) return `its member ${node.getName()}`;
      if (Node.isStringLiteral(node) && Node.isLiteralTypeNode(node.getParent())) return `the value ${node.getText()}`;
      const owner = node.getParent();
      if (!Node.isParameterDeclaration(node) || !Node.isParametered(owner)) return [];
      const name = Node.hasName(owner) ? owner.getName() : Node.isConstructorDeclaration(owner) && "its constructor";
      return name ? `parameter ${owner.getParameters().indexOf(node) + 1} of ${name}` : [];
    });
}

function reachedFrom(name: string, declarations: Declarations): Node[] {
  const reached = new Set([name]);
  for (const each of reached) {
    for (const other of namesIn(declarations.get(each))) if (!classIn(declarations.get(other))) reached.add(other);
  }
  return [...reached].flatMap((each) => declarations.get(each) ?? []);
}

const abstractMembers = (nodes: Node[] | undefined): string[] =>
  [...textOf(nodes).matchAll(/^\s+abstract (?:readonly |get )?(\w+)/gm)].map(([, name]) => name as string);

function lostParts(name: string, released: Declarations, current: Declarations): string[] {
  const kept = new Set(partsOf(reachedFrom(name, current)));
  const lost = [...new Set(partsOf(reachedFrom(name, released)))].filter((part) => !kept.has(part));
  const known = abstractMembers(released.get(name));
  const demanded = abstractMembers(current.get(name)).filter((member) => !known.includes(member));
  return [
    ...lost.map((part) => `${name} has lost ${part}.`),
    ...demanded.map((member) => `${name} has the new abstract member ${member}.`),
  ];
}

/** The compiler lets a method narrow its parameters, but not a property that holds a function. */
function withStrictMethods(declaration: ClassDeclaration): string {
  const overloads = new Map<string, string[]>();
  for (const method of declaration.getMethods()) {
    const name = `${method.isStatic() ? "static " : ""}${method.getName()}`;
    const generics = method.getTypeParameters().map((parameter) => parameter.getText());
    const parameters = method.getParameters().map((parameter) => parameter.getText());
    const type = `${generics.length > 0 ? `<${generics}>` : ""}(${parameters}) => ${method.getReturnTypeNode()?.getText()}`;
    overloads.set(name, [...(overloads.get(name) ?? []), `(${type})`]);
  }
  const methods = [...overloads].map(([name, types]) => `${name}: ${types.join(" & ")};`);
  const others = declaration.getMembers().filter((member) => !Node.isMethodDeclaration(member));
  const head = textOf([declaration]).split("{\n")[0]?.replace("class ", "class Released");
  return `${head} {\n${textOf(others)}\n${methods.join("\n")}\n}`;
}

/** A release may add warnings, so their codes are an open list. */
const withOpenCodes = (code: string): string => code.replace(/^(\s+code: )".*";$/gm, "$1string;");

/** One line of code that compiles only if today's value can stand in for the released one. */
function standInCheck(name: string, nodes: Node[]): string {
  const declaration = classIn(nodes);
  if (!declaration) return `now.${name} satisfies typeof then.${name};`;
  const isBuilt = !declaration.isAbstract() && declaration.getConstructors().length > 0;
  const building = `(...args: ConstructorParameters<typeof then.Released${name}>) => new now.${name}(...args);`;
  return `now.${name} satisfies typeof then.Released${name}; ${isBuilt ? building : ""}`;
}

export function incompatibilities(releasedReport: string, currentReport: string): string[] {
  const [releasedFile, currentFile] = [
    sourceFile("released.d.ts", codeOf(releasedReport)),
    sourceFile("current.d.ts", codeOf(currentReport)),
  ];
  const [released, current] = [declarationsOf(releasedFile), declarationsOf(currentFile)];
  const [exportsThen, exportsNow] = [releasedFile.getExportedDeclarations(), currentFile.getExportedDeclarations()];
  const changed = changedNames(released, current);
  const problems: string[] = [];
  const checks: [name: string, code: string][] = [];
  for (const [exportedAs, [declaration]] of exportsThen) {
    const name = declaration?.asKind(SyntaxKind.FunctionDeclaration)?.getName() ?? exportedAs;
    const nodes = released.get(name) ?? [];
    if (!exportsNow.has(exportedAs)) {
      problems.push(`${exportedAs} is no longer exported.`);
      continue;
    }
    problems.push(...lostParts(name, released, current));
    const isType = nodes.every((node) => Node.isInterfaceDeclaration(node) || Node.isTypeAliasDeclaration(node));
    if (!isType && changed.has(name)) checks.push([name, standInCheck(name, nodes)]);
  }

  if (checks.length === 0) return problems;

  // What has not changed is shared, because the compiler takes two copies of a generic type for different types.
  const imports = (file: SourceFile): string => textOf(file.getImportDeclarations());
  const shared = [...released.keys()].filter((name) => !changed.has(name) || classIn(current.get(name)));
  const own = [...changed].map((name) => {
    const declaration = classIn(released.get(name));
    return declaration && classIn(current.get(name)) ? withStrictMethods(declaration) : textOf(released.get(name));
  });
  const now = [imports(currentFile), ...[...current.values()].map(textOf), `export { ${[...current.keys()]} };`];
  const then = [imports(releasedFile), `import { ${shared} } from "./now.js";`, ...own];
  sourceFile("now.d.ts", withOpenCodes(now.join("\n")));
  sourceFile("then.d.ts", withOpenCodes(then.join("\n")));
  const header = 'import * as now from "./now.js"; import * as then from "./then.js";';
  const program = sourceFile("check.ts", [header, ...checks.map(([, code]) => code)].join("\n"));
  for (const diagnostic of program.getPreEmitDiagnostics()) {
    const cause = ts.flattenDiagnosticMessageText(diagnostic.compilerObject.messageText, "\n");
    problems.push(`${checks[(diagnostic.getLineNumber() ?? 0) - 2]?.[0] ?? "The check"} has changed: ${cause}`);
  }
  return problems;
}
