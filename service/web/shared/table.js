// Draws a state: the seats round the table, their chips, the pot and the dice.
import { $, copyOf, element } from "./dom.js";
import { counted } from "./words.js";

const MARKS = { left: "L", center: "C", right: "R", dot: "●", wild: "★" };
const MOST_SHOWN = 6;
const wide = matchMedia("(min-width: 640px) and (min-height: 501px)");

export let seats = [];

export function seatPlayers(players, computers) {
  seats = players.map(({ name }, number) => {
    const seat = copyOf("#seat");
    $(".name", seat).textContent = name;
    seat.dataset.tag = computers.includes(number) ? "bot" : "";
    return seat;
  });
  $("#table").classList.toggle("crowded", seats.length > 8);
  arrange();
}

/** Clockwise from the bottom, in rows and columns, so that no number of seats can overlap. */
function arrange() {
  const [inRow, share] = wide.matches ? [6, 6] : [4, 4];
  const fewest = Math.ceil(seats.length / 2 - inRow);
  const side = seats.length < 3 ? 0 : Math.max(1, Math.floor(seats.length / share), fewest);
  const bottom = Math.max(1, Math.floor(seats.length / 2 - side));
  const waiting = [...seats];
  $("#bottom").replaceChildren(...waiting.splice(0, bottom));
  $("#left").replaceChildren(...waiting.splice(0, side));
  $("#top").replaceChildren(...waiting.splice(0, waiting.length - side));
  $("#right").replaceChildren(...waiting);
  fitNames();
}
wide.onchange = arrange;
addEventListener("resize", fitNames);

/** A long word gets smaller, down to a point, and does not break in the middle. */
function fitNames() {
  const names = seats.map((seat) => $(".name", seat));
  for (const name of names) Object.assign(name.style, { fontSize: "", overflowWrap: "normal" });
  // All are measured before any is changed, which lays the page out once.
  const sizes = names.map((name) => name.scrollWidth > name.clientWidth && (parseFloat(getComputedStyle(name).fontSize) * (name.clientWidth - 2)) / name.scrollWidth);
  names.forEach((name, seat) => Object.assign(name.style, { fontSize: sizes[seat] ? `max(8px, ${sizes[seat]}px)` : "", overflowWrap: "" }));
}

export function drawChips(place, chips) {
  const shown = Math.min(chips, MOST_SHOWN);
  place.dataset.chips = chips;
  $(".pile", place).replaceChildren(...Array.from({ length: shown }, () => element("i", "chip")));
  const unit = place.id === "pot" ? element("span", "", " in the pot") : element("span", "unseen", chips === 1 ? " chip" : " chips");
  $(".count", place).replaceChildren(String(chips), unit);
}

export function die(face, tag = "span") {
  const shown = element(tag, `die ${face}`, MARKS[face] ?? "?");
  shown.setAttribute("aria-label", face);
  if (tag === "span") shown.setAttribute("role", "img");
  return shown;
}

export function drawRoll(rolled, players) {
  $("#dice").replaceChildren(...(rolled?.faces ?? []).map((face) => die(face)));
  $("#dice").classList.toggle("roll-off", rolled?.purpose === "opening");
  $("#roller").textContent = rolled ? `${players[rolled.seat].name} rolled` : "";
}

export function drawState({ players, pot, phase, current_seat, opening, result }) {
  drawChips($("#pot"), pot);
  seats.forEach((seat, number) => {
    const { chips, gone_since } = players[number];
    const dots = opening?.dots[opening.seats.indexOf(number)];
    const won = result?.winner_seat === number;
    drawChips(seat, chips);
    const tags = [won && "winner", gone_since && "has left", dots !== undefined && counted(dots, "dot")];
    $(".tag", seat).textContent = tags.find(Boolean) ?? seat.dataset.tag;
    seat.classList.toggle("scored", dots !== undefined);
    seat.classList.toggle("winner", won);
    seat.classList.toggle("gone", Boolean(gone_since));
    seat.setAttribute("aria-current", String(phase !== "finished" && current_seat === number));
  });
}

export function drawChances(odds) {
  seats.forEach((seat, number) => {
    const chance = odds?.win[number];
    // Rounding must not call a game lost or won while it is not.
    const percent = chance > 0 && chance < 0.005 ? "<1" : chance > 0.995 && chance < 1 ? ">99" : Math.round(chance * 100);
    const shown = odds ? `${percent}% to win` : "";
    $(".chance", seat).textContent = shown;
  });
}
