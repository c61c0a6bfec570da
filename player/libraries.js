// What `verify/platform.js` needs, in plain JavaScript, so that it runs on Hermes too.
import { ed25519 } from "@noble/curves/ed25519.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { deflateSync } from "fflate/browser";

/** @type {typeof import("../service/web/verify/platform.js").platform} */
export const libraries = {
  sha256: async (message) => sha256(message),
  hmacWith: async (key) => async (message) => hmac(sha256, key, message),
  requireEd25519: async () => {},
  // By default noble takes any encoding of a point. Even when strict it ignores a point's part of
  // small order, and the service does not. An honest key or signature has no such part.
  isEd25519Signature: async (key, signature, message) =>
    ed25519.verify(signature, message, key, { zip215: false }) &&
    [key, signature.subarray(0, 32)].every((point) =>
      ed25519.Point.fromBytes(point).isTorsionFree(),
    ),
  deflate: async (bytes) => deflateSync(bytes),
};
