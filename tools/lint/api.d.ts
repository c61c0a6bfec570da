import type { AnyEvent, AnyNext, components } from "../../player/api.js";
import type { Update, Verdict } from "../../player/index.js";

/** The pages meet the answers of later servers too, so they take the wide forms. */
type Wide = { Event: AnyEvent; Next: AnyNext; Update: Update; Verdict: Verdict };

declare global {
  /** The API's schemas by name, as in `Api["Update"]`. */
  type Api = Omit<components["schemas"], keyof Wide> & Wide;
}
