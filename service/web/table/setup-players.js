// The rows of the set-up form that say who is playing.
import { $, all, copyOf } from "../shared/dom.js";
import { look, tidy } from "../shared/names.js";
import { selectIfSample } from "./samples.js";

const MOST_PLAYERS = 100;
const MOST_CHIPS = 2000;
const rows = () => all("#players li");
const field = (row, name) => $(`[name=${name}]`, row);

/** `chosen` is whether anyone has ticked or unticked Computer, as against its being the default. */
function addRow({ name, chips = "3", computer = false, chosen = false }, changed) {
  const row = copyOf("#player-row");
  field(row, "name").value = name;
  field(row, "chips").value = chips;
  field(row, "computer").checked = computer;
  row.dataset.chosen = chosen;
  selectIfSample(field(row, "name"));
  field(row, "computer").oninput = () => (row.dataset.chosen = true);
  // Whoever types over a computer's name is nearly always seating a friend.
  field(row, "name").oninput = () => {
    if (row.dataset.chosen !== "true") field(row, "computer").checked = false;
  };
  $("button", row).onclick = () => {
    row.remove();
    changed();
    $("#add-player").focus();
  };
  $("#players").append(row);
  return row;
}

export function preparePlayers(players, changed) {
  $("#players").replaceChildren();
  for (const player of players) addRow(player, changed);
  $("#add-player").onclick = () => {
    const taken = typedPlayers().map(({ name }) => look(name));
    let number = taken.length + 1;
    while (taken.includes(look(`Player ${number}`))) number++;
    const name = field(addRow({ name: `Player ${number}` }, changed), "name");
    changed();
    name.focus();
    name.select();
  };
}

export function labelPlayers() {
  const count = rows().length;
  rows().forEach((row, seat) => {
    field(row, "name").setAttribute("aria-label", `Name of player ${seat + 1}`);
    field(row, "chips").setAttribute("aria-label", `Chips of player ${seat + 1}`);
    field(row, "computer").setAttribute("aria-label", `Computer plays player ${seat + 1}`);
    $("button", row).setAttribute("aria-label", `Remove player ${seat + 1}`);
    $("button", row).disabled = count <= 2;
  });
  $("#add-player").disabled = count >= MOST_PLAYERS;
}

export const typedPlayers = () =>
  rows().map((row) => ({
    name: field(row, "name").value,
    chips: field(row, "chips").value,
    computer: field(row, "computer").checked,
    chosen: row.dataset.chosen === "true",
  }));

/** The API's `players`, and a `[field, message]` for each fault. */
export function readPlayers(staked) {
  const typed = typedPlayers();
  const looks = typed.map(({ name }) => look(name));
  const faults = rows().flatMap((row, seat) => {
    const chips = typed[seat].chips.trim();
    if (!looks[seat]) return [[field(row, "name"), "Type a name."]];
    if (looks.indexOf(looks[seat]) < seat) return [[field(row, "name"), "Someone else has this name. Add an initial."]];
    if (staked && !(/^\d+$/.test(chips) && chips >= 1 && chips <= MOST_CHIPS)) {
      return [[field(row, "chips"), `Type a whole number of chips, from 1 to ${MOST_CHIPS}.`]];
    }
    return [];
  });
  return { players: typed.map(({ name, chips }) => ({ name: tidy(name), chips: staked ? Number(chips) : 3 })), faults };
}
