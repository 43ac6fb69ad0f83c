/** The error codes of the checkout module. */
export type CheckoutErrorCode =
  | 'not_checkout'
  | 'left_checkout'
  | 'no_coupon_form'
  | 'no_total'
  | 'unsafe_click'
  | 'page_unstable'
  | 'code_already_applied'
  | 'too_many_codes'
  | 'not_restored';
