// `tsc --checkJs` on the source files that are not exempt. The command itself would also report on
// every exempt file that one of them imports.
import { resolve } from "node:path";
import ts from "typescript";
import { EXEMPT } from "./exempt.js";

const config = ts.getParsedCommandLineOfConfigFile(resolve("tsconfig.json"), {}, ts.sys);
const program = ts.createProgram(config.fileNames, config.options);
const exempt = new Set(EXEMPT.map((file) => resolve(file)));
const faults = [...config.errors, ...ts.getPreEmitDiagnostics(program)].filter(
  ({ file }) => !exempt.has(file?.fileName),
);

const host = {
  getCurrentDirectory: process.cwd,
  getCanonicalFileName: String,
  getNewLine: () => "\n",
};
process.stdout.write(ts.formatDiagnostics(faults, host));
process.exitCode = faults.length ? 1 : 0;
