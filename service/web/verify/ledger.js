// A finished game's money as lines that add up to nothing. The table at `/` uses this too.

/**
 * A line for each player, with a `detail`, and then those for the pots and the fee.
 * @param {Pick<Api["Verdict"], "payouts" | "fee" | "carry_over">} money
 * @param {Api["State"]} end
 * @param {string[]} names
 * @param {(units: number) => string} amount
 * @param {string} potLabel
 * @returns {{label: string, net: number, detail: string}[]}
 */
export function ledger(
  { payouts = [], fee = 0, carry_over = 0 },
  { stakes, carried_pot },
  names,
  amount,
  potLabel = "The pot for the next game",
) {
  const players = payouts.map(({ seat, paid_in, paid_out, net }) => ({
    label: names[seat],
    net,
    detail: `Paid in ${amount(paid_in)}, gets ${amount(paid_out)}`,
  }));
  const others = [
    {
      label: "The pot from the last game",
      net: -(carried_pot ?? 0) * (stakes?.chip_value ?? 0),
      detail: "",
    },
    { label: "The house’s fee", net: fee, detail: "" },
    { label: potLabel, net: carry_over, detail: "" },
  ];
  return [...players, ...others.filter(({ net }) => net)];
}
