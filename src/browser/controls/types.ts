/** Something on the page that a person can see and use. Its texts are the page's words, and are not framed. */
export interface BrowserControl {
  /** The number to give `click` or `type`. */
  ref: number;
  /** Such as `link`, `button`, `textbox`, `date`, `checkbox` or `select`. */
  role: string;
  /** Its label and what it shows, in one line, such as `Town: Leeds` or `Agree (checked)`. */
  label: string;
  /** What it is called, without its value. The name of an icon is in brackets, as in `(Add to Cart)`. */
  name: string;
  /** The first words of its table row, card or field set. */
  group?: string;
  /** The start of what a field holds. A password shows as dots. */
  value?: string;
  /** The hint that an empty field shows. */
  placeholder?: string;
  /** How a date, time or colour must be written, such as `YYYY-MM-DD`. */
  format?: string;
  /** Set if it is a check box, radio button or switch that is on. */
  checked?: boolean;
  /** Set if it is the chosen tab or option, or a button that stays pressed. */
  selected?: boolean;
  /** Set if the menu or section that it opens is open. */
  expanded?: boolean;
  /** Set if it cannot be used now. */
  disabled?: boolean;
  /** What a drop-down list offers, once it has been clicked open. */
  choices?: string[];
}
