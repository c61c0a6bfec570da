// The form: it gathers what the player gives, and has it checked.
import { sha256 } from "./crypto.js";
import { EXAMPLE } from "./example.js";
import { CannotCheck, readFile, readText } from "./input.js";
import { readRecord, readStart } from "./record.js";
import { $, showMessage, showVerdict } from "./report.js";
import { verify } from "./verdict.js";

// Counts every check and every edit, so that a slow check never shows a verdict on other input.
let latest = 0;

async function readOwn() {
  const [key, seed, start] = ["#key", "#seed", "#start"].map((field) => $(field).value.trim());
  if (key && !/^[0-9a-f]{64}$/i.test(key)) throw new CannotCheck("The house’s key must be 64 characters, each 0 to 9 or a to f.");
  return {
    key: key.toLowerCase(),
    seedHash: seed && (await sha256(seed)),
    start: start && readStart(await readText(start, "Your start")),
  };
}

/** `prepare` first fills a field, from a file. */
async function check(prepare) {
  const turn = ++latest;
  showMessage("waiting", "Checking…");
  try {
    await prepare?.();
    if (!$("#record").value.trim()) throw new CannotCheck("Paste the game’s link or its record, or open its file.");
    const given = readRecord(await readText($("#record").value, "The record"));
    const own = await readOwn();
    const record = { ...given, start: own.start || given.start, public_key: own.key || given.public_key };
    const verdict = await verify(record);
    if (turn === latest) showVerdict(record, verdict, own);
  } catch (error) {
    const cause = error instanceof CannotCheck ? error.message : `The page failed: ${error}`;
    if (turn === latest) showMessage("unchecked", "The game could not be checked", cause);
  }
  if (turn === latest) $("#result").focus();
}

function fillForm(fields) {
  $("#form").reset();
  for (const [id, value] of Object.entries(fields)) $(`#${id}`).value = value;
  check();
}

/** The example's key and seed would make any other game look wrong. */
function forgetExample() {
  for (const id of ["key", "seed"]) if ($(`#${id}`).value === EXAMPLE[id]) $(`#${id}`).value = "";
}

function openLink() {
  forgetExample();
  if (location.hash) fillForm({ record: location.href, key: $("#key").value });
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
for (const field of ["#record", "#start"]) {
  $(`${field}-file`).onchange = ({ target: { files: [file] } }) => {
    if (file) check(async () => ($(field).value = await readFile(file)));
  };
}
$("#record").oninput = $("#record-file").oninput = forgetExample;
$("#example").onclick = () => fillForm(EXAMPLE);
addEventListener("hashchange", openLink);
$("#unsupported").remove();
openLink();
