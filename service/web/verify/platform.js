// All that differs from one platform to another. These are a browser's own tools, which Node has too.
// The npm package puts libraries in their place, since React Native has none of them.
import { CannotCheck } from "./cannot-check.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

function subtle() {
  if (globalThis.crypto?.subtle) return crypto.subtle;
  throw new CannotCheck(
    "A browser can check a game only on a secure page. Open this one over https.",
  );
}

// The curve's base point, which any browser that has Ed25519 accepts as a key.
const GOOD_KEY = Uint8Array.of(0x58, ...Array(31).fill(0x66));

/** @param {Bytes} key */
const loadEd25519 = (key) => subtle().importKey("raw", key, "Ed25519", false, ["verify"]);

export const platform = {
  /** @type {(message: Bytes) => Promise<Uint8Array>} */
  sha256: async (message) => new Uint8Array(await subtle().digest("SHA-256", message)),

  /** @type {(key: Bytes) => Promise<(message: Bytes) => Promise<Uint8Array>>} HMAC-SHA256. */
  hmacWith: async (key) => {
    const hmac = { name: "HMAC", hash: "SHA-256" };
    const loaded = await subtle().importKey("raw", key, hmac, false, ["sign"]);
    return async (message) => new Uint8Array(await subtle().sign("HMAC", loaded, message));
  },

  /** @type {() => Promise<void>} So that a missing algorithm is never taken for a bad signature. */
  requireEd25519: async () => {
    await loadEd25519(GOOD_KEY).catch(() => {
      throw new CannotCheck(
        "This browser cannot check the game’s signature, since it lacks Ed25519. Try a newer one.",
      );
    });
  },

  /** @type {(key: Bytes, signature: Bytes, message: Bytes) => Promise<boolean>} It may also throw. */
  isEd25519Signature: async (key, signature, message) =>
    subtle().verify("Ed25519", await loadEd25519(key), signature, message),

  /** @type {(bytes: Bytes) => Promise<Uint8Array>} Raw DEFLATE. */
  deflate: async (bytes) => {
    const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate-raw"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  },
};
