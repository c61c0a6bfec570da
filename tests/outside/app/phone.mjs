// Bundles app.js with Metro, and plays with that bundle among only what Hermes may be assumed to have.
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { createContext, runInContext } from "node:vm";

const [tools, service] = process.argv.slice(2);
const require = createRequire(`${tools}/`);
const Metro = require("metro");
const { getDefaultConfig, mergeConfig } = require("metro-config");

// A real app has these from React Native.
const lent = ["metro-runtime", "@babel/runtime"];
const config = mergeConfig(await getDefaultConfig(process.cwd()), {
  watchFolders: [".", ...lent.map((name) => `${tools}/${name}`)].map((path) => realpathSync(path)),
  resolver: {
    useWatchman: false,
    unstable_conditionNames: ["react-native"],
    extraNodeModules: Object.fromEntries(lent.map((name) => [name, `${tools}/${name}`])),
  },
  reporter: { update() {} },
  cacheStores: [],
  maxWorkers: 1,
});
const { code } = await Metro.runBuild(config, { entry: "app.js", platform: "ios", minify: false });

// TextEncoder gives bytes of this realm, and a phone has only one.
const phone = createContext({ setTimeout, clearTimeout, TextEncoder, atob, btoa, Uint8Array });
phone.crypto = { getRandomValues: (bytes) => crypto.getRandomValues(bytes) };
runInContext(
  "Intl = { NumberFormat: Intl.NumberFormat }; delete globalThis.WebAssembly; delete globalThis.console",
  phone,
);
runInContext(code, phone);

const items = new Map();
const storage = {
  getItem: async (name) => items.get(name) ?? null,
  setItem: async (name, text) => void items.set(name, text),
};
async function call(path, fields) {
  const body = JSON.stringify({ ...fields, dealer_key: "d".repeat(32) });
  const headers = { "Content-Type": "application/json" };
  return (await fetch(`${service}/v1/${path}`, { method: "POST", headers, body })).json();
}
console.log(JSON.stringify(await phone.play(call, storage)));
