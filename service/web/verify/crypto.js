// Hashes, dice and signatures, from the browser's own WebCrypto.
import { CannotCheck } from "./input.js";
import { canonical } from "./record.js";

const utf8 = (text) => new TextEncoder().encode(text);
const toHex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

function subtle() {
  if (globalThis.crypto?.subtle) return crypto.subtle;
  throw new CannotCheck("A browser can check a game only on a secure page. Open this one over https.");
}

export const sha256 = async (text) => toHex(await subtle().digest("SHA-256", utf8(text)));

/** A function that gives the values of `count` dice rolled at `step`. */
export async function sealedDice(serverSeed, playerSeeds) {
  const clientSeed = await sha256(playerSeeds.join("\n"));
  const key = await subtle().importKey("raw", utf8(serverSeed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return async (step, count) => {
    const values = [];
    for (let block = 0; values.length < count; block++) {
      const bytes = new Uint8Array(await subtle().sign("HMAC", key, utf8(`${clientSeed}:${step}:${block}`)));
      // 256 is no multiple of 6: keeping the last four bytes would favor the values 1 to 4.
      for (const byte of bytes) if (byte < 252) values.push((byte % 6) + 1);
    }
    return values.slice(0, count);
  };
}

// The curve's base point, which any browser that has Ed25519 accepts as a key.
const GOOD_KEY = `58${"66".repeat(31)}`;

export async function isSignedBy(state, publicKey) {
  const crypto = subtle();
  const load = (hex) => crypto.importKey("raw", fromHex(hex), "Ed25519", false, ["verify"]);
  await load(GOOD_KEY).catch(() => {
    throw new CannotCheck("This browser cannot check the game’s signature, since it lacks Ed25519. Try a newer one.");
  });
  const { signature, ...seal } = state.seal ?? {};
  if (signature?.length !== 128 || hasSmallOrder(publicKey)) return false;
  const signed = utf8(canonical({ ...state, seal }));
  return load(publicKey)
    .then((key) => crypto.verify("Ed25519", key, fromHex(signature), signed))
    .catch(() => false);
}

/** Under such a key one signature passes for any message. See `fairness/receipts.py`. */
function hasSmallOrder(publicKey) {
  const y = BigInt(`0x${toHex(fromHex(publicKey).reverse())}`) % 2n ** 255n;
  return (y * (y ** 2n - 1n) * (121665n * y ** 4n - 243332n * y ** 2n + 121666n)) % (2n ** 255n - 19n) === 0n;
}
