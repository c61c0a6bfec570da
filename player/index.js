// The npm package's entry, `left-center-right/player`. The logic is all in `service/web/verify`.
import { platform } from "../service/web/verify/platform.js";
import { libraries } from "./libraries.js";

Object.assign(platform, libraries);

export { Player } from "../service/web/verify/player-core.js";
export { Refusal } from "../service/web/verify/refusal.js";
export { WARNINGS } from "../service/web/verify/start.js";
export { describeBet, describeTerms, formatAmount } from "../service/web/verify/terms.js";
