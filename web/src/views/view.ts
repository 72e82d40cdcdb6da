import type { Address } from "../address.js";

/** One of the page's three parts. */
export interface View {
  /** Shows what the address says, or why it cannot. */
  show(address: Address): Promise<void>;
  /** Stops its work. */
  leave(): void;
}
