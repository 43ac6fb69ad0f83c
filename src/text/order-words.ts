// Words of ordering and paying. They are the second line of defence: a label is safe only if the harmless lists
// account for all of it. These lists recognise an order button beside the control, and give the reason for a refusal.
// The notation is described in vocabulary.ts.

import { Vocabulary } from './vocabulary.js';

/** Says by itself that a click orders or pays. */
export const BUY = /* @__PURE__ */ new Vocabulary(`
en: pay | paying | buy | purchase | order now | book now | book it | reserve now | subscribe now | donate | place bid
en: charge my | charge card | preorder | pre order | start subscription | start membership | 1 click | one click
brands: paypal | apple pay | google pay | gpay | amazon pay | shop pay | klarna | afterpay | alipay | venmo | sberpay
brands: applepay | googlepay | amazonpay | shoppay
de: kaufen | bestellen | bezahlen | zahlen | buchen | zahlungspflichtig* | kostenpflichtig* | sofortkauf*
nl: kopen | koop | bestel | betaal | betalen | boeken
fr: payer | payez | acheter | achetez | commander | commandez | régler | réserver | je commande | je paie | j achète
es: pagar | paga | pague | comprar | compre | pedir | ordenar | reservar
pt: encomendar
it: pagare | acquista | acquistare | ordina | ordinare | prenota
ca: demanar
ro: plătește | plătiți | cumpără | cumpărați | achită | comandă acum
pl: zapłać | płacę | kup | kupuję | zamawiam | zamów | opłać
cs: zaplatit | zaplaťte | koupit | objednat | objednávám
sk: kúpiť
sl: plačaj* | kupi | kupite | naroči | naročite
hr: plati | platite | naruči | naručite | poruči
sr: плати | наручи | поручи | купи
bg: платете | поръчай* | купете
mk: нарачај
ru: купить | оплатить | заказать | заплатить | забронировать
uk: купити | оплатити | сплатити | замовити | придбати
be: купіць | аплаціць | заказаць | замовіць
kk: төлеу | сатып алу | тапсырыс беру
el: πληρώστε | αγοράστε | παραγγείλετε
tr: öde | ödeyin | satın al* | sipariş ver* | siparişi ver*
az: ödə | sifariş et | sifariş ver
hu: fizetek | megrendel* | megveszem | megvásárol*
fi: maksa | osta | tilaa
et: telli | osta kohe
lv: maksāt | apmaksāt | samaksāt | pirkt | pasūtīt
lt: mokėti | apmokėti | sumokėti | pirkti | užsakyti
sv: betala | köp | beställ
da: betal | køb | bestil
no: kjøp | bestill
is: greiða | borga | kaupa | panta
sq: paguaj | bli | porosit
eu: ordaindu | erosi | eskatu
cy: talu | prynu | archebu
ar: ادفع | اشتر | اشتري | اطلب
fa: بخرید | بپردازید
he: שלם | שלמו | לשלם | קנה | קנו | הזמן | הזמינו
ur: خریدیں | ادا کریں
hi: खरीदें | ख़रीदें
bn: কিনুন
th: สั่งซื้อ | ซื้อเลย | จ่าย | ชำระ
vi: đặt hàng | đặt mua | mua | mua ngay | thanh toán
id: bayar | membayar | beli | pesan sekarang | agar tempat
tl: magbayad | bilhin | bumili | umorder
sw: lipa | nunua | agiza
ja: 注文する | 購入 | 支払う | 買う | 決済 | 予約する | 申し込 | 申込
ko: 주문하기 | 결제하기 | 구매
zh: 下单 | 下單 | 落單 | 购买 | 購買 | 立即支付 | 去支付 | 立即付款 | 订购 | 訂購 | 抢购 | 搶購 | 预订 | 預訂 | 预定 | 預定
ka: ყიდვა | შეძენა | გადაიხადე*
hy: վճարել | գնել | պատվիրել
mn: төлөх | захиалах | худалдаж авах
`);

/** "Order" as a noun. As the head of a compound it outweighs the rest: a "Gutscheinkauf" is no coupon. */
export const ORDER = /* @__PURE__ */ new Vocabulary(`
en: order* | booking | reservation | transaction | purchases
de: bestell* | *bestellung | *kauf | auftrag* | buchung
nl: bestelling* | bestelgeschiedenis | besteloverzicht | *aankoop | *bestelling
fr: commande | commandes | achat
es: pedido | pedidos | orden | órdenes | compra | reserva
pt: encomenda | encomendas
it: ordine | ordini | acquisto | prenotazione
ca: comanda | comandes
ro: comenzi* | comenzii
pl: zamówie* | zakup
cs: objednávk* | objednávek | nákup
sk: objednávok
sl: naročil*
hr: narudžb* | porudžbin* | kupnj* | kupovin*
sr: наруџб* | поруџбин*
bg: поръчк*
mk: нарачк*
ru: заказ | заказа | заказы | заказов | заказе | заказу | покупка | покупку
uk: замовлен*
be: заказаў | замов*
kk: тапсырыс*
el: παραγγελί* | αγορά | αγοράς
tr: sipariş*
az: sifariş*
hu: *rendelés* | *vásárlás
fi: *tilaus* | tilauks*
et: tellimus*
lv: pasūtījum* | pirkum*
lt: užsakym*
sv: ordrar | *beställning* | köpet | *köp
da: ordre* | bestilling* | købet
no: kjøpet
is: pöntun* | pantan*
sq: porosi*
eu: eskaera* | eskari*
ar: طلب | الطلب | الطلبات | طلبات | الطلبية | طلبك | شراء | الشراء
fa: سفارش* | خرید
he: הזמנה | ההזמנה | הזמנות | ההזמנות | רכישה | קנייה
ur: آرڈر
hi: ऑर्डर | आर्डर | आदेश
bn: অর্ডার*
ta: ஆர்டர்*
si: ඇණවුම*
th: คำสั่งซื้อ | การสั่งซื้อ | ออเดอร์
vi: đơn hàng | đơn đặt hàng
id: pesanan | pemesanan | pembelian
sw: agizo | oda
ja: 注文
ko: 주문
zh: 订单 | 訂單
ka: შეკვეთ*
hy: պատվեր*
mn: захиалг*
`);

/** "Payment" as a noun. */
export const PAYMENT = /* @__PURE__ */ new Vocabulary(`
en: payment | payments
de: zahlung* | bezahlung | bezahlmethode* | zahlart*
nl: betaling* | betaalmethode* | betaalwijze* | betaalmogelijkheden
fr: paiement | paiements | règlement
es: pago | pagos
pt: pagamento | pagamentos
it: pagamenti
ca: pagament
ro: plată | plății
pl: płatnoś* | zapłaty
cs: plateb | platb* | platební | placení
sk: platobn* | platieb
sl: plačil*
hr: plaćanj*
sr: плаћањ*
bg: плащане*
ru: оплата | оплаты | оплате | оплату | платеж*
uk: оплати | платіж*
be: аплат*
el: πληρωμ*
tr: ödeme*
hu: fizetés*
fi: maksu*
et: makse* | maksmine
lv: apmaksa | apmaksas | maksājum* | maksāšan*
lt: mokėjim* | apmokėjim*
sv: betalning* | betalsätt
is: greiðsl*
sq: pages*
eu: ordainket*
ar: دفع | الدفع | السداد
fa: پرداخت
he: תשלום | התשלום | לתשלום
ur: ادائیگی
hi: भुगतान
bn: পেমেন্ট
th: การชำระเงิน | ชำระเงิน
vi: thanh toán
id: pembayaran
sw: malipo
ja: 支払
ko: 결제 | 지불
zh: 支付 | 付款 | 付費 | 付费
ka: გადახდ*
mn: төлбөр*
`);

/** Moves a purchase on. On its last step, any of these places the order. */
export const ADVANCE = /* @__PURE__ */ new Vocabulary(`
en: place | complete | finish | finalize | finalise | continue | next | proceed | process | authorize | make | accept | agree
de: weiter | abschließen | aufgeben | fortfahren | ausführen
nl: plaats | plaatsen | afronden | doorgaan | volgende | verder
fr: passer | finaliser | terminer | continuer | suivant
es: realizar | finalizar | completar | tramitar | continuar | siguiente | hacer
pt: fazer | concluir | fechar | efetuar | próximo
it: effettua | completa | concludi | procedi | continua | avanti
ro: plasează | plasare | finalizează
pl: złóż | dalej | finalizuj | kontynuuj
cs: dokončit | pokračovat
ru: оформить | оформление | разместить | завершить | продолжить | далее
uk: оформити | розмістити | продовжити | далі
tr: tamamla | devam
sv: slutför | fortsätt
da: gennemfør | afgiv | fortsæt
no: fullfør | fortsett
ja: 確定 | 次へ | 進む
ko: 완료 | 다음
zh: 下一步 | 完成
`);

/** Leads from a cart to the checkout. Never safe to press, but its form is not thereby the order's. */
export const CHECKOUT = /* @__PURE__ */ new Vocabulary(`
en: checkout | check out
de: kasse
nl: afrekenen | kassa
fr: caisse
es: finalizar compra | tramitar pedido
pt: finalizar pedido
ru: оформление заказа
uk: оформлення замовлення
it: cassa
pl: kasy | kasa
cs: pokladn*
hr: blagajn*
el: ταμείο
hu: pénztár*
fi: kassalle
sv: kassan | kassen
ar: الخروج
fa: تسویه حساب
he: לקופה | קופה
ja: レジ
zh: 结算 | 結算 | 结账 | 結帳
`);
