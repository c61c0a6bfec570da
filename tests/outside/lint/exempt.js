import { readFileSync } from "node:fs";

/** The JavaScript files of release 1.1.0, which came before these checks. The list never grows. */
export const EXEMPT = readFileSync(new URL("exempt.txt", import.meta.url), "utf8").trim().split("\n");
