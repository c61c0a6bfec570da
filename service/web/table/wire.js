// The fold-out panel with the last request and answer.
import { $ } from "../shared/dom.js";

// Inside single quotes a POSIX shell treats only the quote itself as special.
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

export function showExchange({ url, json, status, answer }) {
  const post = ["-H 'Content-Type: application/json'", `-d ${quote(json)}`];
  $("#curl").textContent = [`curl ${quote(url)}`, ...post].join(" \\\n  ");
  $("#status").textContent = status ?? "(none)";
  $("#answer").textContent = JSON.stringify(answer, null, 2) ?? "";
  $("#copy").textContent = "Copy the curl command";
}

$("#copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText($("#curl").textContent);
    $("#copy").textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection().selectAllChildren($("#curl"));
    $("#copy").textContent = "Selected: now copy it";
  }
};
