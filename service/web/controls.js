// Offers `next` to a person, and resolves with the fields of the move that they choose.
import { $, element } from "./dom.js";
import { die, seats } from "./table.js";
import { counted } from "./words.js";

const act = $("#act");

// Not `disabled`, which would throw a keyboard user's focus off the button on every turn.
export function offer(label, action) {
  act.textContent = label;
  act.ariaDisabled = String(!action);
  act.onclick = action ?? null;
}

/** Take every offer back, so that a second tap finds nothing to do. */
export function withdraw() {
  const lostFocus = document.activeElement.matches(".seat, .die, #undo, #retry");
  offer(act.textContent || "Roll");
  $("#real-dice").onchange = null;
  $("#undo").hidden = $("#own-dice").hidden = true;
  for (const seat of seats) {
    seat.disabled = true;
    delete seat.dataset.picked;
  }
  if (lostFocus) act.focus({ preventScroll: true });
}

function offerUndo(picks, refresh) {
  $("#undo").hidden = !picks.length;
  $("#undo").onclick = () => {
    picks.pop();
    refresh();
    if (!picks.length) act.focus();
  };
}

export const chooseRoll = (next, variant) =>
  new Promise((choose) => {
    const faces = [];
    const refresh = () => {
      const own = $("#real-dice").checked;
      const left = next.dice - faces.length;
      $("#own-dice").hidden = !own;
      $("#entered").textContent = faces.join(", ") || "Tap the face of each die, in order.";
      offerUndo(own ? faces : [], refresh);
      if (!own) offer(`Roll ${counted(next.dice, "die", "dice")}`, () => choose({}));
      else if (left) offer(`Enter ${counted(left, "die", "dice")}`);
      else offer("Play this roll", () => choose({ faces }));
    };
    const buttons = [...new Set(variant.faces)].map((face) => {
      const button = die(face, "button");
      button.onclick = () => {
        if (faces.length < next.dice) faces.push(face);
        refresh();
      };
      return button;
    });
    $("#faces").replaceChildren(...buttons);
    $("#real-dice").onchange = refresh;
    refresh();
  });

export const chooseTake = (next, players) =>
  new Promise((choose) => {
    const take = [];
    const refresh = () => {
      for (const number of next.seats) {
        const picked = take.filter((seat) => seat === number).length;
        seats[number].dataset.picked = picked;
        seats[number].disabled = picked === players[number].chips;
      }
      offerUndo(take, refresh);
      if (!document.activeElement.matches(".seat:enabled")) $(".seat:enabled").focus();
    };
    for (const number of next.seats) {
      seats[number].onclick = () => {
        take.push(number);
        if (take.length === next.chips) choose({ take });
        else refresh();
      };
    }
    offer("Choose for me", () => choose({}));
    refresh();
  });

export function drawPayouts({ payouts = [], state }) {
  const money = (amount, signDisplay) => amount.toLocaleString("en", { signDisplay });
  const rows = payouts.map(({ seat, paid_in, paid_out, net }) => {
    const row = element("tr", net > 0 ? "gain" : "");
    const cells = [money(paid_in), money(paid_out), `${money(net, "exceptZero")} ${state.stakes.currency}`];
    row.append(element("th", "", state.players[seat].name), ...cells.map((text) => element("td", "", text)));
    return row;
  });
  $("#payouts").hidden = !rows.length;
  $("#payouts tbody").replaceChildren(...rows);
}
