// Hashes, dice and signatures.
import { platform } from "./platform.js";
import { canonical } from "./record.js";

const utf8 = (text) => new TextEncoder().encode(text);
const toHex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

export const sha256 = async (text) => toHex(await platform.sha256(utf8(text)));

/** A function that gives the values of `count` dice rolled at `step`. */
export async function sealedDice(serverSeed, playerSeeds) {
  const clientSeed = await sha256(playerSeeds.join("\n"));
  const hmac = await platform.hmacWith(utf8(serverSeed));
  return async (step, count) => {
    const values = [];
    for (let block = 0; values.length < count; block++) {
      const bytes = await hmac(utf8(`${clientSeed}:${step}:${block}`));
      // 256 is no multiple of 6: keeping the last four bytes would favor the values 1 to 4.
      for (const byte of bytes) if (byte < 252) values.push((byte % 6) + 1);
    }
    return values.slice(0, count);
  };
}

export async function isSignedBy(state, publicKey) {
  await platform.requireEd25519();
  const { signature, ...seal } = state.seal ?? {};
  if (signature?.length !== 128 || hasSmallOrder(publicKey)) return false;
  const signed = utf8(canonical({ ...state, seal }));
  return platform.isEd25519Signature(fromHex(publicKey), fromHex(signature), signed).catch(() => false);
}

/** Under such a key one signature passes for any message. See `fairness/receipts.py`. */
function hasSmallOrder(publicKey) {
  const y = BigInt(`0x${toHex(fromHex(publicKey).reverse())}`) % (1n << 255n);
  return (y * (y * y - 1n) * (121665n * y * y * y * y - 243332n * y * y + 121666n)) % ((1n << 255n) - 19n) === 0n;
}
