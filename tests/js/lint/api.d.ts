import type { components } from "../../../player/api.js";

declare global {
  /** The API's schemas by name, as in `Api["Update"]`. */
  type Api = components["schemas"];
}
