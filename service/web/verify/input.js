// Turns what the player gives, a link, a file or pasted text, into JSON values.
import { CannotCheck } from "./cannot-check.js";
import { fragmentsIn, gamesIn, isJson } from "./link.js";
import { recordIn } from "./pasted.js";

// A small link can inflate to gigabytes. No game that this page can replay comes near this.
const MAX_BYTES = 4 * 2 ** 20;
const TOO_LARGE = "is over 4 MB, which is far too large to be a game.";
// DEFLATE grows at most about a thousandfold, so this bounds what one piece can become.
const PIECE = 1024;

/** The text inside a message's link. A broken record with a `#` in a name is left as it is. */
async function unpack(text, source) {
  const links = isJson(text) ? [] : fragmentsIn(text);
  const [game, another] = await gamesIn(links, inflate);
  if (another) throw new CannotCheck(`${source} holds the links of several games. Give one at a time.`);
  const found = game ?? recordIn(text, source);
  if (found || !links.length || /^\s*\{/.test(text)) return found ?? text;
  throw new CannotCheck("The link is cut off or damaged. Copy all of it, or ask for it again.");
}

/** A fragment is unpadded base64url of raw DEFLATE. */
async function inflate(fragment) {
  let inflater;
  try {
    inflater = new DecompressionStream("deflate-raw");
  } catch {
    throw new CannotCheck("This browser is too old to open a game’s link. Try a newer one.");
  }
  try {
    const packed = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(packed, (char) => char.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true }).decode(await readAll(inPieces(bytes).pipeThrough(inflater)));
  } catch (error) {
    if (error instanceof CannotCheck) throw error;
    return undefined;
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
  // Unlike `file.text()`, it honors the byte-order mark of the UTF-16 that PowerShell saves.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (reader.error) throw new CannotCheck("The file could not be read. Open it again.");
  // The reader puts U+FFFD for each byte that is not UTF-8.
  if (/[\ufffd\0]/.test(reader.result)) {
    throw new CannotCheck("The file is not UTF-8 text. If it was saved as Windows-1252 (ANSI) or UTF-16, save it again as UTF-8.");
  }
  return reader.result;
}

/** The value of pasted text, which is JSON or a link that holds JSON. */
export async function readText(text, source) {
  if (text.length > MAX_BYTES) throw new CannotCheck(`${source} ${TOO_LARGE}`);
  return parse((await unpack(text, source)).trim(), source);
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
