// Vitest runs this once. It starts the service on a free port, waits for it, and stops it afterwards.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export default async function startService() {
  const source = process.env.SERVICE_SOURCE;
  if (!source) throw new Error("Set SERVICE_SOURCE to git+ and the repository's URL.");
  const serve = ["--from", source, "left-center-right", "serve", "--port", "0", "--workers", "1"];
  const env = { ...process.env, LCR_ACCESS_LOG: "off" };
  const service = spawn("uvx", serve, { env, stdio: ["ignore", "pipe", "inherit"] });
  await once(service, "spawn");
  // Once it listens, it prints one line with its address.
  for await (const line of createInterface(service.stdout)) {
    process.env.API_URL = line.match(/http:[/][/][^/ ]+/)?.[0];
    return () => void service.kill();
  }
  throw new Error("The service did not start.");
}
