import { readFileSync } from "node:fs";

const listed = readFileSync(new URL("../../.prettierignore", import.meta.url), "utf8");

/** The JavaScript files of release 1.1.0, which came before these checks. */
export const EXEMPT = listed.split("\n").filter((line) => line && !line.startsWith("#"));
