// The form: it gathers what the player gives, and has it checked.
import { sha256 } from "./crypto.js";
import { EXAMPLE } from "./example.js";
import { CannotCheck, readFile, readText } from "./input.js";
import { recallKey, rememberKey } from "./memory.js";
import { readOwnState, readRecord } from "./record.js";
import { $, markAsExample, showMessage, showVerdict } from "./report.js";
import { verify } from "./verdict.js";

// Counts every check and every edit, so that a slow check never shows a verdict on other input.
let latest = 0;

async function readOwn({ key = "", seed, start, seen }) {
  if (key && !/^[0-9a-f]{64}$/i.test(key)) throw new CannotCheck("The house’s key must be 64 characters, each 0 to 9 or a to f.");
  return {
    key: key.toLowerCase(),
    seedHash: seed && (await sha256(seed)),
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
    const fields = await gather();
    const own = await readOwn(fields);
    if (fields !== EXAMPLE) rememberKey(own.key);
    if (!fields.record) throw new CannotCheck("Paste the game’s link or its record, or open its file.");
    const given = readRecord(await readText(fields.record, "The record"));
    const record = { ...given, start: own.start || given.start, seen: own.seen || given.seen, public_key: own.key || given.public_key };
    const verdict = await verify(record);
    if (turn === latest) showVerdict(record, verdict, own);
    if (turn === latest && fields === EXAMPLE) markAsExample();
  } catch (error) {
    const cause = error instanceof CannotCheck ? error.message : `The page failed: ${error}`;
    if (turn === latest) showMessage("unchecked", "The game could not be checked", cause);
  }
  if (turn !== latest) return;
  $("#result").focus({ preventScroll: true });
  $("#result").scrollIntoView({ block: "start" });
}

function openLink() {
  if (!location.hash) return;
  // All but the key belonged to another game.
  const key = $("#key").value;
  $("#form").reset();
  $("#key").value = key;
  $("#record").value = location.href;
  check();
}

$("#form").onsubmit = (event) => {
  event.preventDefault();
  check();
};
$("#form").oninput = () => {
  latest++;
  // A verdict must not stand beside input that it is not about.
  if (!$("#result").hidden) showMessage("waiting", "Not checked yet", "Press “Check the game” when you are ready.");
};
for (const field of ["#record", "#start", "#seen"]) {
  $(`${field}-file`).onchange = ({ target }) => {
    const [file] = target.files;
    // Only what stands in the field is checked, so no file's name may stay beside it.
    target.value = "";
    const fill = async () => {
      $(field).value = await readFile(file);
      return typed();
    };
    if (file) check(fill);
  };
}
$("#example").onclick = () => check(() => EXAMPLE);
addEventListener("hashchange", openLink);
$("#unsupported").remove();
$("#key").value = recallKey();
openLink();
