import type { Recipe } from '../../locate/index.js';

/** Each comment names the platform's own templates that the selectors were read from. */
export const PLATFORM_RECIPES: readonly Recipe[] = [
  {
    // woocommerce/woocommerce: templates/cart/cart.php, cart/cart-totals.php, checkout/form-coupon.php
    name: 'WooCommerce',
    when: '.woocommerce-cart-form, .checkout_coupon',
    selectors: {
      opener: 'a.showcoupon',
      input: 'input[name="coupon_code"]',
      apply: '[name="apply_coupon"]',
      total: '.order-total td:last-child',
    },
  },
  {
    // woocommerce/woocommerce-blocks: the TotalsCoupon component
    name: 'WooCommerce blocks',
    when: '.wc-block-components-totals-coupon',
    selectors: {
      opener: '.wc-block-components-totals-coupon-link',
      input: '.wc-block-components-totals-coupon__input input',
      apply: '.wc-block-components-totals-coupon__button',
    },
  },
  {
    // magento/magento2: Checkout cart/coupon.phtml, Tax checkout/cart/totals/grand-total.html
    name: 'Magento 2 cart',
    when: '#block-discount',
    selectors: {
      opener: '#block-discount > [data-role="title"]',
      input: '#discount-coupon-form #coupon_code',
      apply: '#discount-coupon-form button.apply',
      total: '.grand.totals:not(.excl) .price',
    },
  },
  {
    // magento/magento2: SalesRule payment/discount.html
    name: 'Magento 2 checkout',
    when: '.payment-option.discount-code',
    selectors: {
      opener: '#block-discount-heading',
      input: '#discount-form #discount-code',
      apply: '#discount-form .action-apply',
    },
  },
  {
    // PrestaShop/PrestaShop: classic theme, checkout/_partials/cart-voucher.tpl and cart-detailed-totals.tpl
    name: 'PrestaShop',
    when: '[data-link-action="add-voucher"]',
    selectors: {
      opener: 'a.collapse-button[href="#promo-code"]',
      input: 'input[name="discount_name"]',
      apply: '[data-link-action="add-voucher"] button[type="submit"]',
      total: '.cart-summary-line.cart-total .value',
    },
  },
  {
    // opencart/opencart: extension/total/coupon.twig (3), extension/opencart checkout/coupon.twig (4)
    name: 'OpenCart',
    when: '#collapse-coupon',
    selectors: {
      opener: '[href="#collapse-coupon"], [data-bs-target="#collapse-coupon"]',
      input: '#input-coupon',
      apply: '#button-coupon, #collapse-coupon button.btn-primary',
    },
  },
  {
    // shopware/shopware: storefront page/checkout/cart/index.html.twig and summary/summary-total.html.twig
    name: 'Shopware 6',
    when: '#addPromotionInput',
    selectors: {
      input: '#addPromotionInput',
      apply: '#addPromotion',
      total: '.checkout-aside-summary-value.checkout-aside-summary-total',
    },
  },
  {
    // bigcommerce/cornerstone: components/cart/coupon-input.html and totals.html
    name: 'BigCommerce cart',
    when: '.cart-total-grandTotal',
    selectors: {
      opener: 'button.coupon-code-add',
      input: '#couponcode',
      apply: '.coupon-form [type="submit"]',
      total: '.cart-total-grandTotal > span:first-child',
    },
  },
  {
    // nopSolutions/nopCommerce: ShoppingCart/_DiscountBox.cshtml, Components/OrderTotals/Default.cshtml
    name: 'nopCommerce',
    when: '#discountcouponcode',
    selectors: {
      input: '#discountcouponcode',
      apply: '#applydiscountcouponcode',
      total: '.order-total .value-summary',
    },
  },
];
