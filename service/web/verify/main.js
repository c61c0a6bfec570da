// The form: it gathers what the player gives, and has it checked.
import { ignoreComposingEnter } from "./composing.js";
import { guardFromTranslation } from "./untranslated.js";
import { CannotCheck } from "./cannot-check.js";
import { sha256 } from "./crypto.js";
import { EXAMPLE } from "./example.js";
import { readFile, readText } from "./input.js";
import { drawKnownKeys } from "./key-list.js";
import { bare, keyFor, knownKeys, setKnown } from "./keys.js";
import { aboutTheMessage, ownCopyOf, verifyWithBoth, withOwnCopy } from "./own-copy.js";
import { SeveralKeys, readOwnKeys } from "./own-keys.js";
import { holdsOnlyKeys, keysIn } from "./pasted.js";
import { readOwnState, readRecord } from "./record.js";
import { $, markAsExample, showMessage, showVerdict } from "./report.js";

// Counts every check and every edit, so that a slow check never shows a verdict on other input.
let latest = 0;
let vouchedFor;

async function readOwn({ key = "", seed, start, seen }) {
  return {
    typedKeys: readOwnKeys(key, vouchedFor),
    seedHash: seed && (await sha256(bare(seed))),
    start: start && readOwnState(await readText(start, "Your start"), "Your start", "start"),
    seen: seen && readOwnState(await readText(seen, "Your latest state"), "Your latest state", "end"),
  };
}

const typed = () => Object.fromEntries(["record", "key", "seed", "start", "seen"].map((id) => [id, $(`#${id}`).value.trim()]));

/** `gather` gives the fields to check. */
async function check(gather = typed) {
  const turn = ++latest;
  showMessage("waiting", "Checking…");
  try {
    const entered = await gather(turn);
    const fields = entered.record === EXAMPLE.record ? EXAMPLE : entered;
    const held = await readOwn(fields);
    if (!fields.record && !held.start) throw new CannotCheck(`${held.typedKeys.length ? "You have given a key. Now paste" : "Paste"} the game’s link or its record, or open its file.`);
    const given = readRecord(fields.record ? await readText(fields.record, "The record") : held.start);
    const own = withOwnCopy(held, await ownCopyOf(given.start));
    const start = own.start || given.start;
    Object.assign(own, keyFor(start, own.typedKeys, knownKeys()), aboutTheMessage(fields.record, given, start));
    const withOwn = { ...given, start, seen: own.seen || given.seen, public_key: own.key ?? given.public_key };
    const { record, verdict, hasOtherSeen } = await verifyWithBoth(withOwn, given);
    if (turn !== latest) return;
    showVerdict(record, verdict, { ...own, hasOtherSeen });
    if (fields === EXAMPLE) markAsExample();
    else if (!own.isKept && own.key && verdict.signed_by === own.key) for (const key of own.typedKeys) setKnown(key, true);
    drawKnownKeys(forgotten);
  } catch (error) {
    const cause = error instanceof CannotCheck ? error.message : `The page failed: ${error}`;
    if (turn === latest) showMessage("unchecked", "The game could not be checked", cause);
    if (turn === latest) $("#all-keys").hidden = !(error instanceof SeveralKeys);
  }
  if (turn !== latest) return;
  $("#result").focus({ preventScroll: true });
  $("#result").scrollIntoView({ block: "start" });
}

function openLink() {
  // Whatever was entered belonged to another game.
  $("#form").reset();
  edited();
  $("#result").hidden = true;
  if (!location.hash) return;
  $("#record").value = location.href;
  check();
}

function edited() {
  latest++;
  // A verdict must not stand beside input that it is not about.
  if (!$("#result").hidden) showMessage("waiting", "Not checked yet", "Press “Check the game” when you are ready.");
}

function forgotten(key) {
  if (keysIn($("#key").value).includes(key)) $("#key").value = "";
  edited();
}

$("#form").onsubmit = (event) => {
  event.preventDefault();
  if (holdsOnlyKeys($("#record").value)) [$("#key").value, $("#record").value] = [keysIn($("#record").value).join(" "), ""];
  check();
};
$("#form").oninput = edited;
for (const field of ["#record", "#start", "#seen"]) {
  $(`${field}-file`).onchange = ({ target }) => {
    const [file] = target.files;
    // Only what stands in the field is checked, so no file's name may stay beside it.
    target.value = "";
    const fill = async (turn) => {
      const text = await readFile(file);
      const isKey = field === "#record" && holdsOnlyKeys(text);
      if (turn === latest) $(isKey ? "#key" : field).value = isKey ? keysIn(text).join(" ") : text;
      return typed();
    };
    if (file) check(fill);
  };
}
$("#all-keys").onclick = () => {
  vouchedFor = typed().key;
  check();
};
$("#example").onclick = () => {
  $("#record").value = EXAMPLE.record;
  check();
};
ignoreComposingEnter();
guardFromTranslation();
addEventListener("hashchange", openLink);
// A browser may save the page as it stood, with a verdict on it.
$("#unsupported")?.remove();
$("#result").hidden = true;
drawKnownKeys(forgotten);
if (location.hash) openLink();
