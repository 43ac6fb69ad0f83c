// Words that programmers put in ids, classes, handlers and URLs, split at capitals and punctuation.

/** Anywhere in an attribute, these mark the control or form that orders. `order-confirm__coupon` only names a page. */
export const ORDER_MARKER =
  /\b(?:(?:place|submit|confirm|complete|create|make|send|finish|finalize|process|save) ?(?:my |the |card )?(?:order|purchase|payment)|order ?(?:now|submit|place)|(?:pay|buy) ?(?:now|pal)|one ?click|(?:order ?(?:confirm|complete)|checkout ?(?:complete|confirm|finish|pay))(?![^|]{0,80}(?:coupon|promo|voucher|discount)))\b/;

/** What the picture on a pay button is called. */
export const PAYMENT_ICON_MARKER = /\b(?:visa|master ?card|amex|credit ?card|wallet|lock|padlock)\b/;

/** A hidden field that stands for a card. */
export const CARD_TOKEN_MARKER = /\b(?:stripe|card|payment(?: method)?) (?:token|nonce)\b/;

/** One whole id, name or class: `pay-button`, `btnBuy`, `buy()`. */
export const ORDER_NAME =
  /^(?:(?:js|btn|button|do|on|handle) )*(?:pay|buy|purchase|order|charge)(?: (?:btn|button|cta))*$/;

/** The end of a URL that orders. */
export const ORDER_PATH =
  /\b(?:order|pay|buy|purchase|charge|confirm|complete|finish)(?: (?:php|aspx?|jsp|html?|do|new|\d+))*$/;

/** The same for a form's action, where posting to the collection creates an order. */
export const ORDER_ACTION = /\b(?:orders|payments?|purchases|charges)(?: (?:php|aspx?|jsp|html?|do|new|\d+))*$/;

export const COUPON_MARKER =
  /coupon|cupon|cupom|kupon|voucher|promo(?!t(?!ion))|discount|gutschein|rabat|reduction|korting/;
export const APPLY_MARKER = /\b(?:apply|redeem)/;
/** With a coupon's name, these make the name that a platform gives its Apply button: `submitAddDiscount`. */
export const ADD_MARKER = /\b(?:apply|redeem|add)/;
export const REMOVE_MARKER = /remove|delete|cancel|\bclear\b|\bclose\b|trash/;
/** What an icon that removes something is called. */
export const CROSS_MARKER = /remove|delete|cancel|clear|close|trash|\b(?:times|xmark|cross|x)\b/;
export const CART_EDIT_MARKER =
  /update|refresh|\bqty\b|quantity|\bplus\b|\bminus\b|increase|decrease|estimate|calc|search/;
export const LINE_ITEM_CLASS = /(?:cart|basket|bag|line|order|checkout)[_-]{0,2}(?:item|product|row|line)/i;
export const CARD_NUMBER_NAME = /^(?:card|cc|pan)$/i;
export const CARD_NUMBER_SAMPLE = /^(?:[\dx*•]{4} ){3}[\dx*•]{4}$/i;
export const PAYMENT_CHOICE_MARKER = /payment|\bpay\b|zahlung|paiement|\bpago\b|gateway/;
/** Matches names as they are written, not split. */
export const CHECKOUT_NAME = /check[ _-]?out/i;
export const TITLE_CLASS = /title|heading|breadcrumb/i;
export const PROGRESS_CLASS = /\bsteps?\b|stepper|wizard|progress|breadcrumb/;
/** What a linked stylesheet most likely hides until a script shows it. */
export const KEPT_FOR_LATER_CLASS = /(?:^|\s)(?:modal|toast|tab-pane|d-none|hidden|hide|[\w-]*popup)(?:\s|$)/;
/** Beside such a class, these say that the script has done so, or that a wide screen shows it. */
export const SHOWN_CLASS =
  /(?:^|[\s_-])(?:active|show|open|visible)(?:\s|$)|\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline)/;

/** Where a provider's script puts its card fields. */
export const CARD_FRAME_MARKER =
  /stripe|braintree|adyen|hosted ?field|card ?(?:element|fields?|number|frame)|payment ?(?:element|frame)|\bcvv|\bcvc/;

/** Parts of a site that appear on every page, and may hold a small copy of the cart. */
export const SITE_CHROME_CLASS =
  /mini[_-]?(?:cart|basket|bag)|dropdown|off-?canvas|drawer|navbar|header[_-]*cart|cart[_-]*(?:hover|popup|flyout|preview)|(?:side|top)[_-]?cart|(?:^|\s)(?:(?:site|main)[_-](?:header|footer)|footer|(?:header|footer)[_-](?:area|section))(?:\s|$)/i;
/** Near the top of the tree, the site's header. Deeper down, any card's. */
export const HEADER_CLASS =
  /(?:^|\s)(?:header(?:[_-]*(?:top|middle|bottom|main|wrap\w*))?|top[_-]?(?:bar|header))(?:\s|$)/i;

/** A price that no longer holds. */
export const OLD_PRICE_CLASS = /(?:^|[\s_-])(?:old|was|original|compare|crossed|strike\w*|line-through)(?:$|[\s_-])/i;

export const CHECKOUT_URL =
  /\b(?:check ?outs?|carts?|shoppingcart|viewcart|basket|bag|trolley|payment|billing|onepage|onestepcheckout|kasse|kassa|warenkorb|bestellung|panier|commande|paiement|carrito|cesta|carrinho|carrello|cassa|finalizar|pedido|winkelwagen|winkelmand|afrekenen|koszyk|zamowienie|kosik|objednavka|kosar|sepet|sepetim|odeme|varukorg|kurv|handlekurv|ostoskori|korzina|order make)\b|корзина/;

export const ORDER_PLACED_URL =
  /\b(?:thank ?you|thanks|order (?:received|confirmation|complete|success|placed)|confirmation|success|receipt|checkout finish|danke|merci|gracias)\b/;
