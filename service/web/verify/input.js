// Turns what the player gives, a link, a file or pasted text, into JSON values.

/** The game could not be checked. That is neither a verdict of valid nor one of invalid. */
export class CannotCheck extends Error {}

// A small link can inflate to gigabytes. No game that this page can replay comes near this.
const MAX_BYTES = 4 * 2 ** 20;
const TOO_LARGE = "is over 4 MB, which is far too large to be a game.";
// DEFLATE grows at most about a thousandfold, so this bounds what one piece can become.
const PIECE = 1024;

/** The text inside a link's fragment: unpadded base64url of raw DEFLATE. */
async function unpack(fragment) {
  let inflater;
  try {
    inflater = new DecompressionStream("deflate-raw");
  } catch {
    throw new CannotCheck("This browser is too old to open a game’s link. Try a newer one.");
  }
  try {
    const packed = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(packed, (char) => char.charCodeAt(0));
    return decode(await readAll(inPieces(bytes).pipeThrough(inflater)), "The link");
  } catch (error) {
    if (error instanceof CannotCheck) throw error;
    throw new CannotCheck("The link is cut off or damaged. Copy all of it, or ask for it again.");
  }
}

function inPieces(bytes) {
  let sent = 0;
  return new ReadableStream({
    pull(stream) {
      if (sent < bytes.length) stream.enqueue(bytes.slice(sent, (sent += PIECE)));
      else stream.close();
    },
  });
}

async function readAll(stream) {
  const reader = stream.getReader();
  const parts = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(parts).arrayBuffer());
    parts.push(value);
    size += value.length;
  }
  reader.cancel();
  throw new CannotCheck(`What the link holds ${TOO_LARGE}`);
}

export async function readFile(file) {
  if (file.size > MAX_BYTES) throw new CannotCheck(`The file ${TOO_LARGE}`);
  return decode(new Uint8Array(await file.arrayBuffer()), "The file");
}

function decode(bytes, source) {
  // PowerShell saves UTF-16, with or without a byte-order mark.
  const [first, second] = bytes;
  const encoding = first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new CannotCheck(`${source} does not hold text, so it is not a game’s record.`);
  }
}

/** The value of pasted text, which is JSON or a link that holds JSON. */
export async function readText(text, source) {
  if (text.length > MAX_BYTES) throw new CannotCheck(`${source} ${TOO_LARGE}`);
  const link = /^[^{#]*#([^#]*)$/.exec(text);
  return parse((link ? await unpack(link[1]) : text).trim(), source);
}

function parse(text, source) {
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    throw new CannotCheck(`${source} is not JSON. It may be cut off, or be the wrong file.`);
  }
  const fault = ambiguity(text);
  if (fault) throw new CannotCheck(`${source} has ${fault}, which a real game never has.`);
  return value;
}

const TOKENS = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]|(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?/g;

/** JSON.parse drops a repeated key and rounds a number, where another reader might not. */
function ambiguity(text) {
  const keysOfOpenObjects = [];
  for (const [token, string, colon, whole, fraction = "", exponent = "0"] of text.matchAll(TOKENS)) {
    if (token === "{") keysOfOpenObjects.push(new Set());
    else if (token === "}") keysOfOpenObjects.pop();
    else if (colon) {
      const [keys, key] = [keysOfOpenObjects.at(-1), JSON.parse(string)];
      if (keys.has(key)) return "a field that is given twice";
      keys.add(key);
    } else if (whole) {
      const afterThePoint = (whole + fraction).slice(Math.max(0, whole.length + Number(exponent)));
      if (/[1-9]/.test(afterThePoint)) return "a number that is not whole";
    }
  }
  return undefined;
}
