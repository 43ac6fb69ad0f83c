// Words that tell what a page is for. The notation is described in text/vocabulary.ts.

import { Vocabulary } from '../../text/internal.js';

export const TOTAL = /* @__PURE__ */ new Vocabulary(`
en: total | totals | amount
de: gesamt* | summe | endsumme | endbetrag | rechnungsbetrag | bestellsumme | bestellwert
nl: totaal* | eindtotaal
fr: montant
es: importe
it: totale | importo
pl: razem | suma | łącznie | wartość zamówienia
cs: celkem | celková
sk: spolu | celkom
sl: skupaj
hr: ukupno
ru: итого | итог | итоговая | всего | сумма | общая стоимость
uk: разом | всього | усього | сума | підсумок
bg: общо | укупно
el: σύνολο | συνολικό
tr: toplam* | tutar
hu: összesen | összeg
fi: yhteensä | summa
et: kokku | kogusumma
lv: kopā | kopsumma
lt: iš viso | viso
sv: totalt | totalsumma | totalbelopp
da: i alt | sum
is: samtals
sq: totali | gjithsej
ar: المجموع | الإجمالي | إجمالي
fa: مجموع | جمع
he: סה כ | סך הכל | סהכ
hi: कुल
bn: মোট
th: รวม
vi: tổng | thành tiền
id: jumlah
ja: 合計 | 総額
ko: 합계 | 총액 | 총 금액 | 총 주문
zh: 合计 | 总计 | 總計 | 总价 | 總價 | 总额 | 總額 | 总金额 | 總金額
ka: ჯამი | სულ
`);

/** The amount that the buyer will pay, where a page shows several totals. */
export const GRAND_TOTAL = /* @__PURE__ */ new Vocabulary(`
en: grand total | order total | total due | amount due | balance due | to pay | you pay | payable | final total | due today
en: estimated total | total incl* | total with | total after
de: gesamtsumme | gesamtbetrag | endsumme | zu zahlen*
nl: te betalen | eindtotaal
fr: total ttc | à payer
es: a pagar
it: da pagare | totale ordine | totale complessivo
ro: de plată
pl: do zapłaty
cs: k úhradě
ru: к оплате
uk: до сплати | до оплати
tr: genel toplam | ödenecek
hu: végösszeg | fizetendő
sv: att betala | å betale
fa: قابل پرداخت
he: לתשלום
th: ยอดสุทธิ | ยอดรวมทั้งหมด
vi: tổng cộng | tổng thanh toán
ja: 総合計 | 請求額 | 請求金額 | 支払い金額 | 支払金額
ko: 결제 금액 | 결제금액
zh: 应付 | 應付 | 实付
`);

export const SUBTOTAL = /* @__PURE__ */ new Vocabulary(`
en: subtotal* | sub total | item total | items total | total items | total products | product total | merchandise total
en: total before | total excl* | total tax excl* | net total | line total
de: zwischensumme | warenwert | nettosumme | gesamtnetto*
nl: subtotaal
fr: sous total | total ht
it: subtotale | totale parziale
pl: suma częściowa | wartość produktów
cs: mezisoučet | medzisúčet
ru: подытог | промежуточный итог | сумма товаров | без скидки
tr: ara toplam
hu: részösszeg
fi: välisumma
sv: delsumma | delsum
ar: المجموع الفرعي
vi: tạm tính
ja: 小計
ko: 소계
zh: 小计
`);

/** A total of something other than the order. */
export const OTHER_AMOUNT = /* @__PURE__ */ new Vocabulary(`
en: savings | saving | saved | save | discount* | weight | points | quantity | qty | tax | taxes | vat | shipping | delivery
de: rabatt* | *ersparnis | *gewicht | mwst | versand*
fr: remise* | économi* | poids | tva | livraison
es: descuento* | desconto* | ahorro* | impuestos | iva | envío | frete
ru: скидк* | экономия | вес | ндс | доставк*
zh: 优惠 | 折扣
ja: 割引 | ポイント
`);

/** In "total with tax", what follows is part of the total. */
export const INCLUDING = /* @__PURE__ */ new Vocabulary(`
latin: incl* | inc | inkl* | with | after | before | excl* | mit | con | com | avec | ttc | z
cyrillic: с | со | з | включая
ja: 税込 | 含
`);

export const ORDER_PLACED = /* @__PURE__ */ new Vocabulary(`
en: thank you for your order | thanks for your order | thank you for your purchase | thanks for your purchase
en: thank you for your payment | thank you for ordering | thank you for purchasing
en: order has been received | order has been placed | order has been confirmed | order has been processed
en: order was placed | order is confirmed | order is complete | order confirmed | order received | order placed
en: order successful | successfully placed | placed successfully | order is completed | order is on its way
en: payment successful | payment was successful | payment received | order has been successfully | order has been completed
de: dank für ihre bestellung | dank für deine bestellung | danke für ihre bestellung | danke für deine bestellung
de: bestellung ist eingegangen | dank für ihren einkauf
nl: bedankt voor je bestelling | bedankt voor uw bestelling | bestelling is ontvangen
fr: merci pour votre commande | merci de votre commande | commande est confirmée | commande a été reçue | commande confirmée
es: gracias por tu compra | gracias por su compra | gracias por tu pedido | gracias por su pedido | pedido confirmado
pt: obrigado pela sua compra | obrigado pelo seu pedido | pedido recebido | pedido foi recebido | obrigado pela sua encomenda
it: grazie per il tuo ordine | grazie per l acquisto | ordine confermato | ordine è stato ricevuto
pl: dziękujemy za zamówienie | dziękujemy za złożenie | dziękujemy za zakupy | zamówienie zostało
cs: děkujeme za objednávku | děkujeme za vaši objednávku | děkujeme za nákup
ru: спасибо за заказ | спасибо за ваш заказ | спасибо за покупку | заказ принят | заказ оформлен | заказ успешно | заказ сформирован
uk: дякуємо за замовлення | дякуємо за покупку | замовлення прийнято
tr: siparişiniz alındı | siparişiniz için teşekkür*
sv: tack för din beställning | tack för ditt köp | tak for din ordre | takk for din bestilling
ar: شكرا لطلبك
vi: đặt hàng thành công
id: terima kasih atas pesanan*
ja: ご注文ありがとう | 注文が完了 | ご購入ありがとう
ko: 주문이 완료 | 주문해 주셔서
zh: 感谢您的订 | 感謝您的訂 | 下单成功 | 支付成功 | 订单提交成功
`);

/** Before such a phrase, these make it a promise: "Once your order has been placed, ...". */
export const CONDITIONAL = /* @__PURE__ */ new Vocabulary(`
latin: once | after | when | until | if | before | as soon as | sobald | nachdem | une fois | una vez
`);

/** As a whole heading, these close a purchase. Anywhere else they say little. */
export const THANKS = /* @__PURE__ */ new Vocabulary(`
en: thank you | thanks | thank you for shopping | with us | order complete | order completed | order confirmation
latin: danke | vielen dank | bedankt | merci | gracias | obrigado | grazie | dziękujemy | děkujeme | teşekkürler | tack
cyrillic: спасибо | дякуємо
`);

/** As a whole label, with a number or date at most, these head the record of an order. */
export const RECEIPT = /* @__PURE__ */ new Vocabulary(`
en: invoice | invoice inv | invoice no | invoice number | invoice date | order number | order no | order id | order date | order status
de: bestellnummer | bestelldatum | rechnungsnummer
nl: bestelnummer | ordernummer | factuurnummer
fr: numéro de commande | date de commande
es: número de pedido | número del pedido | fecha del pedido
pt: número do pedido
it: numero ordine | numero d ordine
pl: numer zamówienia
ru: номер заказа | дата заказа
ja: 注文番号
ko: 주문번호 | 주문 번호
zh: 订单号 | 订单编号 | 訂單編號
`);

/** In a heading, these name a page that has addresses or prices as a checkout does, and is something else. */
export const OTHER_PAGE = /* @__PURE__ */ new Vocabulary(`
en: my account | your account | account details | account settings | profile | dashboard | address book | wishlist | wish list
en: my orders | order history | track* | contact us | invoice* | receipt | register | registration | sign up | signup
de: mein konto | wunschliste | merkzettel | registrier*
fr: mon compte | mes commandes | inscription
es: mi cuenta | mis pedidos | lista de deseos | registro
pt: minha conta | meus pedidos | cadastro
ru: личный кабинет | избранное | мои заказы | регистрация
ja: マイページ | 会員登録
zh: 我的订单 | 我的訂單 | 注册 | 註冊
`);

/** Words for a cart that are goods as well. */
export const CART_OR_GOODS = /* @__PURE__ */ new Vocabulary(`
latin: bag | basket | trolley | cesta | cesto | sacola | carro
`);

export const CART_EMPTY = /* @__PURE__ */ new Vocabulary(`
en: cart is empty | cart is currently empty | basket is empty | bag is empty | no items in your | no products in the cart
de: warenkorb ist leer
nl: winkelwagen is leeg
fr: panier est vide
es: carrito está vacío | cesta está vacía
pt: carrinho está vazio
it: carrello è vuoto
pl: koszyk jest pusty
ru: корзина пуста
uk: кошик порожній
ja: カートは空
zh: 购物车是空 | 购物车为空
`);

/** Headings of the steps of a checkout. */
export const CHECKOUT_STEP = /* @__PURE__ */ new Vocabulary(`
en: billing address | billing details | billing information | billing info | shipping address | delivery address
en: shipping information | shipping details | shipping method* | delivery method* | delivery options | payment method*
en: payment details | payment information | payment info | payment options | order summary | your order | cart total*
en: cart summary | order review | review order | review your order | guest checkout | secure checkout | same as shipping
en: shipping options | shipping option | delivery details | delivery information | billing contact | price details
de: rechnungsadresse | lieferadresse | zahlungsart* | versandart* | bestellübersicht | ihre bestellung | zahlungsmethode*
nl: factuuradres | afleveradres | bezorgadres | betaalmethode* | besteloverzicht
fr: adresse de facturation | adresse de livraison | mode de paiement | moyen de paiement | mode de livraison | votre commande
es: dirección de facturación | dirección de envío | método de pago | forma de pago | resumen del pedido | tu pedido
pt: endereço de entrega | endereço de cobrança | forma de pagamento | resumo do pedido
it: indirizzo di spedizione | indirizzo di fatturazione | metodo di pagamento | riepilogo ordine
pl: adres dostawy | metoda płatności | sposób dostawy | twoje zamówienie
cs: fakturační adresa | způsob platby | způsob dopravy
ru: адрес доставки | способ оплаты | способ доставки | ваш заказ
uk: адреса доставки | спосіб оплати
tr: teslimat adresi | fatura adresi | sipariş özeti
hu: szállítási mód | szállítási cím | fizetési mód | számlázási*
ro: adresa de livrare | metoda de plată | sumar comandă
el: τρόπος πληρωμής | διεύθυνση αποστολής
ar: عنوان الشحن | طريقة الدفع | ملخص الطلب
th: ที่อยู่จัดส่ง | วิธีการชำระเงิน | สรุปคำสั่งซื้อ
sv: leveransadress | leveringsadresse | fakturaadress*
vi: địa chỉ giao hàng | phương thức thanh toán
id: alamat pengiriman | metode pembayaran
ja: お届け先 | 配送先 | 支払い方法 | 支払方法 | 注文内容
ko: 배송지 | 결제 수단
zh: 收货地址 | 支付方式 | 付款方式 | 配送方式 | 訂單摘要 | 订单摘要 | 訂單確認 | 确认订单
`);
