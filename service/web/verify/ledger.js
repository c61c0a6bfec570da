// A finished game's money as lines that add up to nothing. The table at `/` uses this too.

/**
 * What is gained or given up by those who are not players.
 * @param {Pick<Api["Verdict"], "fee" | "carry_over">} money
 * @param {Api["State"]} end
 * @returns {[label: string, net: number][]}
 */
export function otherLines({ fee = 0, carry_over = 0 }, { stakes, carried_pot }) {
  /** @type {[string, number][]} */
  const lines = [
    ["The pot from the last game", -(carried_pot ?? 0) * (stakes?.chip_value ?? 0)],
    ["The house’s fee", fee],
    ["The pot for the next game", carry_over],
  ];
  return lines.filter(([, net]) => net);
}
