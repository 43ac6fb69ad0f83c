/** The page at one moment. */
export interface PageSnapshot {
  /** The page's address. */
  url: string;
  /** Its markup. What is hidden must be hidden by the markup itself, since no linked stylesheet is read. */
  html: string;
  /** Whether a request that the last click started is still under way. Leave it out if the driver cannot tell. */
  busy?: boolean | undefined;
}

/** An element of the latest snapshot. */
export interface DriverTarget {
  /** Matches it alone in the snapshot. */
  selector: string;
  /** Selectors of the only forms that a click on it may submit. */
  forms: readonly string[];
}

/**
 * `changed`: the element is gone, disabled or no longer as in the snapshot, so nothing was done.
 * `blocked`: the action tried to submit another form, and the driver stopped that.
 */
export type ActionOutcome = 'done' | 'changed' | 'blocked';

/** All that {@link tryCoupons} can do to a page. There is no way to press a key. */
export interface CouponDriver {
  /** Resolves to null while the page is between two documents. */
  read(): Promise<PageSnapshot | null>;
  /** Replaces a field's value. */
  type(target: DriverTarget, text: string): Promise<ActionOutcome>;
  /** Clicks an element, if it is still as in the latest snapshot. */
  click(target: DriverTarget): Promise<ActionOutcome>;
}

/** The built-in drivers number a snapshot's elements in this attribute, which ties each to its live element. */
export const REF_ATTRIBUTE = 'data-cordon-ref';

/** A script can put one form inside another, which markup cannot express. A snapshot has a `div` with this instead. */
export const NESTED_FORM_ATTRIBUTE = `${REF_ATTRIBUTE}-form`;
