// The game lives in the browser, since the server keeps none.

const KEY = `left-center-right ${location.pathname}`;
let latest;

export function save(game) {
  latest = game;
  try {
    localStorage.setItem(KEY, JSON.stringify(game));
  } catch {
    // With storage blocked or full, play goes on and only a reload forgets it.
  }
}

/** `{state, computers, log, lastRoll}`, or undefined. The server checks the state itself. */
export function saved() {
  try {
    const game = latest ?? JSON.parse(localStorage.getItem(KEY));
    const whole = [game.state.players, game.computers, game.log].every(Array.isArray);
    return whole ? game : undefined;
  } catch {
    return undefined;
  }
}
