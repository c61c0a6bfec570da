// The form that starts a game. What is typed into it outlasts a reload.
import { writeAmount } from "../shared/amounts.js";
import { drawReading, offerCurrencies } from "../shared/chip-value.js";
import { $, all, copyOf, element } from "../shared/dom.js";
import { drawEvening, potOnOffer } from "./evening.js";
import { potWarningInTheForm } from "./next-game.js";
import { asShown } from "./saved-evening.js";
import { drawHelp } from "./help.js";
import { showFavored } from "./odds.js";
import { drawSeatingNotes } from "./samples.js";
import { open } from "./saves.js";
import { labelPlayers, preparePlayers, readPlayers, typedPlayers } from "./setup-players.js";
import { USUAL_RULES, offerHouseRules, prepareHouseRules, readHouseRules } from "./setup-rules.js";
import { forgetCarryChoice, offerUnwonPot, readStakes } from "./setup-stakes.js";
import { read, write } from "../shared/storage.js";

const form = $("#setup");
const fields = form.elements;
const DEFAULTS = { variant: "classic", ...USUAL_RULES, currency: "USD", amount: "0.25" };
const FIRST_PLAYERS = [{ name: "Ana" }, { name: "Ben", computer: true }, { name: "Cy", computer: true }];
const hasComputer = () => typedPlayers().some(({ computer }) => computer);
let variants;
let draftSeen;

export function prepareSetup(offered) {
  variants = offered;
  for (const { id, name, description } of variants) {
    const choice = copyOf("#variant-choice");
    $("input", choice).value = id;
    $("strong", choice).textContent = name;
    $("small", choice).textContent = description;
    $("#variants").append(choice);
  }
  prepareHouseRules();
  offerCurrencies(fields);
  fill(read("setup") ?? {});
  draftSeen = JSON.stringify(read("setup"));
  form.oninput = changed;
  form.onkeydown = goOnAtEnter;
}

/** The rules and stakes of a game, and those who were still at the table if they can make another. */
export function fillSetupFrom(game) {
  const [{ rules, stakes }, { players }, { computers }] = [game.state, asShown(game, game.state), game];
  const rows = players.map(({ name, starting_chips = 3 }, seat) => ({ name, chips: String(starting_chips), computer: computers.includes(seat) }));
  const stayed = rows.filter((_, seat) => !players[seat].gone_since);
  const price = stakes && { currency: stakes.currency, amount: writeAmount(stakes.chip_value, stakes.currency) };
  fill({ ...rules, ...price, staked: Boolean(stakes), players: stayed.length > 1 ? stayed : rows });
  changed();
}

function fill(draft) {
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    fields[name].value = draft[name] ?? usual;
    fields[name].value ||= usual;
  }
  fields.staked.checked = Boolean(draft.staked);
  preparePlayers(Array.isArray(draft.players) ? draft.players : FIRST_PLAYERS, changed);
}

/** Enter in a field would start a game, and on a phone it is the key for "done with this field". */
function goOnAtEnter(press) {
  if (press.key !== "Enter" || !press.target.matches("input")) return;
  press.preventDefault();
  const names = all("[name=name]", form);
  if (names.includes(press.target)) (names[names.indexOf(press.target) + 1] ?? $("#add-player")).focus();
}

function changed() {
  const typed = Object.keys(DEFAULTS).map((name) => [name, fields[name].value]);
  write("setup", { ...Object.fromEntries(typed), staked: fields.staked.checked, players: typedPlayers() });
  draftSeen = JSON.stringify(read("setup"));
  showFaults([]);
  draw();
}

/** All tabs have one form, so that a name which is corrected in one is not brought back by another. */
export function followOtherForms() {
  const draft = read("setup");
  if (!draft || JSON.stringify(draft) === draftSeen) return;
  draftSeen = JSON.stringify(draft);
  fill(draft);
  draw();
}

export function openSetup() {
  const last = open();
  $("#resume").hidden = !last;
  forgetCarryChoice();
  drawEvening(form);
  draw();
}

function draw() {
  const variant = variants.find(({ id }) => id === fields.variant.value);
  offerHouseRules(variant);
  for (const part of all(".stake", form)) part.hidden = !fields.staked.checked;
  labelPlayers();
  drawSeatingNotes(typedPlayers());
  offerUnwonPot(potOnOffer(hasComputer()), typedPlayers());
  $("#absent-shares").textContent = fields.carry.checked ? potWarningInTheForm(typedPlayers().map(({ name }) => name)) : "";
  drawReading(fields, changed);
  const { body, faults } = readSetup();
  drawHelp(variant, body.rules);
  showFavored($("#setup-favored"), faults.length ? undefined : firstState(body));
}

/** The state that this game would begin in, written by hand so that its odds can be asked for. */
function firstState({ players, carried_pot = 0, ...rest }) {
  return {
    version: 1,
    ...rest,
    players: players.map((player) => ({ ...player, starting_chips: player.chips })),
    carried_pot,
    pot: carried_pot,
    phase: "opening",
    opening: { seats: [...players.keys()] },
    current_seat: 0,
    step: 0,
  };
}

/** The body for POST /v1/games, the seats that the computer plays, and what is wrong with them. */
export function readSetup() {
  const { players, faults: inPlayers } = readPlayers(fields.staked.checked);
  const { faults: inStakes, ...stakes } = readStakes(potOnOffer(hasComputer()), hasComputer());
  const rules = { variant: fields.variant.value, ...readHouseRules() };
  const computers = typedPlayers().flatMap(({ computer }, seat) => (computer ? [seat] : []));
  return { body: { players, rules, ...stakes }, computers, faults: [...inPlayers, ...inStakes] };
}

/** The server's refusal of a set-up as a `[field, message]`, if it is about a field. */
export function faultIn({ pointer = "", message }) {
  if (pointer === "/carried_pot") return [fields.carry, "With this pot the game has too many chips. Untick this, to give it back."];
  if (pointer === "/players") return [all("[name=chips]", form).at(-1), message];
  const [, seat] = /^\/players\/(\d+)\/name$/.exec(pointer) ?? [];
  return seat && [all("[name=name]", form)[seat], "This name cannot be used. Try a shorter or plainer one."];
}

/** Put each message beside its field, and bring the first into view. */
export function showFaults(faults) {
  for (const note of all(".fault", form)) note.remove();
  for (const field of all("[aria-invalid]", form)) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
  faults.forEach(([field, message], place) => {
    const note = Object.assign(element("p", "fault", message), { id: `fault-${place}` });
    field.closest("li, div").append(note);
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", note.id);
  });
  faults[0]?.[0].focus({ preventScroll: true });
  $("#fault-0")?.scrollIntoView({ block: "center" });
}
