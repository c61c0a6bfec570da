// `make lint` generates this import from openapi.yaml.
import type { components } from "../../../node_modules/.api.js";

declare global {
  /** The API's schemas by name, as in `Api["Update"]`. */
  type Api = components["schemas"];
}
