// The form that starts a game.
import { $, copyOf } from "./dom.js";

const form = $("#setup");
const rows = () => [...$("#players").children];
let variants;

function addPlayer(name, computer = false, chips = 3) {
  const row = copyOf("#player-row");
  $("[name=name]", row).value = name;
  $("[name=chips]", row).value = chips;
  $("[name=computer]", row).checked = computer;
  $("button", row).onclick = () => {
    row.remove();
    refresh();
    $("#add-player").focus();
  };
  $("#players").append(row);
  refresh();
  return row;
}

function refresh() {
  rows().forEach((row, seat) => {
    $("[name=name]", row).ariaLabel = `Name of player ${seat + 1}`;
    $("[name=chips]", row).ariaLabel = `Chips of player ${seat + 1}`;
    $("[name=computer]", row).ariaLabel = `Computer plays player ${seat + 1}`;
    $("button", row).ariaLabel = `Remove player ${seat + 1}`;
    $("button", row).disabled = rows().length <= 2;
  });
  const variant = variants.find(({ id }) => id === form.variant.value);
  $("#three-wilds").hidden = !variant?.faces.includes("wild");
  for (const part of form.querySelectorAll(".stake")) {
    part.hidden = !form.staked.checked;
    // A hidden field that is not valid would block the form without a word.
    for (const input of part.querySelectorAll("input")) input.disabled = part.hidden;
  }
}

/** Fill the form, as for the `last` game if there was one. */
export function prepareSetup(offered, last) {
  variants = offered;
  for (const { id, name, description } of variants) {
    const choice = copyOf("#variant-choice");
    $("input", choice).value = id;
    $("strong", choice).textContent = name;
    $("small", choice).textContent = description;
    $("#variants").append(choice);
  }
  const { players, rules, stakes } = last?.state ?? {};
  form.variant.value = variants[0].id;
  form.variant.value = rules?.variant;
  form.three_wilds.value = rules?.three_wilds ?? "win";
  if (stakes) {
    form.staked.checked = true;
    form.chip_value.value = stakes.chip_value;
    form.currency.value = stakes.currency;
  }
  const computers = last?.computers ?? [1, 2];
  (players ?? [{ name: "Ana" }, { name: "Ben" }, { name: "Cy" }]).forEach((player, seat) =>
    addPlayer(player.name, computers.includes(seat), player.starting_chips),
  );
  form.onchange = refresh;
  $("#add-player").onclick = () => $("input", addPlayer(`Player ${rows().length + 1}`)).select();
}

/** The body for POST /v1/games, and the seats that the computer plays. */
export function readSetup() {
  const staked = form.staked.checked;
  const body = {
    players: rows().map((row) => ({
      name: $("[name=name]", row).value,
      chips: staked ? $("[name=chips]", row).valueAsNumber : undefined,
    })),
    rules: {
      variant: form.variant.value,
      three_wilds: $("#three-wilds").hidden ? undefined : form.three_wilds.value,
    },
  };
  if (staked) body.stakes = { chip_value: form.chip_value.valueAsNumber, currency: form.currency.value };
  const computers = rows().flatMap((row, seat) => ($("[name=computer]", row).checked ? [seat] : []));
  return { body, computers };
}
