// Words of the other controls that do no harm. The notation is described in text/vocabulary.ts.

import { Vocabulary } from '../../text/internal.js';

/** Articles, possessives and prepositions. No conjunction is here: "apply and ..." does a second thing. */
export const FILLER = /* @__PURE__ */ new Vocabulary(`
en: a | an | the | my | your | this | it | to | of | in | from | i | you | do | please | one | now | if | or
de: ein | einen | einem | den | der | die | das | dein* | ihr | ihre* | mein* | zum | zur | sie | du | ich | jetzt | um | oder
nl: een | de | het | je | uw | mijn | aan | van | u | naar
fr: un | une | le | la | les | l | d | des | au | mon | ma | mes | votre | vous | ce | ou
es: el | los | las | del | mi | mis | tu | su | una
pt: o | os | ao | da | dos | meu | seu | no | você
it: il | lo | di | dell | degli | tuo | mio | nel | uno
slavic: по | w | v | na | в | на | у | до | к | вас | меня | мой | ваш | или | го
nordic: en | ett | et | din | min | til | till
el: στο | του | το | της | των
ar: إلى | في
fa: به | کردن | کنید | را | های
he: את | של
hi: करें | करे | करा | गर्नुहोस् | में | का
gu: કરો
pa: ਕਰੋ
bn: করুন
ur: کریں
th: การ | ลง | ของ | ข้อมูล | สินค้า
vi: vào | của
id: ke | saya
ja: を | に | の | する | します | ご | お | い | ですか | の方は
ko: 하기 | 을 | 를 | 에
zh: 的 | 到 | 至
`);

/** What icons are called, in `alt` texts and icon fonts, and what a button says of its own state. */
export const DECORATION = /* @__PURE__ */ new Vocabulary(`
en: icon | arrow | chevron | caret | spinner | expand | collapse | more | less | forward | right | left | up | down
en: keyboard | plus | x | circle | tag | local offer | button | form | field | optional | loading | wait | applying | applied
`);

export const CONJUNCTION = /* @__PURE__ */ new Vocabulary(`
latin: and | then | und | et | y | e | en | i | a następnie | och | og | ja | ve | és | și | dan | và
cyrillic: и | і | та
el: και
ar: و | ثم
hi: और
th: และ
ja: して
ko: 하고 | 후
zh: 并 | 並 | 后
`);

export const CART = /* @__PURE__ */ new Vocabulary(`
en: cart | basket | bag | trolley | shopping cart | shopping bag | shopping basket
de: warenkorb* | einkaufswagen
nl: winkelwagen* | winkelmand*
fr: panier
es: al carrito | al carro | carrito | cesta | carro | carrito de compra* | carro de compra* | cesta de la compra
pt: carrinho | cesto | sacola | carrinho de compras
it: carrello | al carrello
ca: cistella | carret | al carret
ro: coș | coșul | coșului | coșul de cumpărături
pl: koszyk*
cs: košík*
hr: košaric* | korpa | korpu
ru: корзин*
uk: кошик*
be: кошык*
bg: количка* | кошница*
sr: корпа | корпу
el: καλάθι*
tr: sepet*
hu: kosár*
fi: ostoskori* | kori | koriin
et: ostukorv* | korvi
lv: grozs | grozu | grozā | grozam
lt: krepšel*
sv: varukorg* | kundvagn*
da: kurv | kurven | indkøbskurv*
no: handlekurv* | handlevogn*
is: karfa | körfu
sq: shport*
eu: saski*
ar: السلة | سلة | العربة | عربة | سلة التسوق | عربة التسوق | للسلة
fa: سبد | سبد خرید
he: סל | לסל | הסל | עגלה | לעגלה | העגלה | סל הקניות | עגלת קניות | עגלת הקניות
hi: कार्ट
bn: কার্ট*
th: ตะกร้า | รถเข็น
vi: giỏ | giỏ hàng
id: keranjang | keranjang belanja | troli
ja: カート | 買い物かご | ショッピングカート
ko: 장바구니 | 카트
zh: 购物车 | 購物車 | 购物袋
ka: კალათ*
mn: сагс*
`);

/** Updating, changing and choosing. */
export const CHANGE = /* @__PURE__ */ new Vocabulary(`
en: update | refresh | change | edit | select | choose | empty | recalculate | calculate | estimate | back | return
de: aktualisieren | ändern | bearbeiten | wählen | leeren | zurück
nl: bijwerken | wijzig | wijzigen | vernieuwen
fr: mettre à jour | mise à jour | actualiser | modifier | changer | vider | retour
es: actualizar | actualitzar | cambiar | canviar | canvia | modificar | editar | vaciar | volver
pt: atualizar | alterar | mudar | trocar
it: aggiorna | cambia | modifica | svuota
ro: actualiz* | schimb*
pl: aktualizuj | zaktualizuj | uaktualnij | odśwież | przelicz | zmień
cs: aktualizovat | změnit | změna | upravit | přepočítat
sl: posodobi* | osveži | spremeni*
hr: ažurira* | osvježi | promijeni* | promeni | izmeni
ru: обновить | изменить | сменить | очистить | пересчитать
uk: оновити | змінити
be: абнавіць | змяніць
bg: обнови | обновяване | актуализира* | промени | промяна
el: ενημέρωση | ανανέωση | αλλαγή
tr: güncelle | değiştir
hu: frissít* | módosít* | megváltoztat* | változtat*
fi: päivitä | vaihda | muuta
et: uuenda | värskenda | muuda
lv: atjaunot | atjaunināt | mainīt
lt: atnaujinti | keisti | pakeisti
sv: uppdatera | ändra | byt
da: opdater | skift | ændre
no: oppdater | endre | bytt
is: uppfæra | breyta
sq: përditëso | ndrysho
eu: eguneratu | aldatu
ar: حدث | تحديث | تغيير | تعديل
fa: بروزرسانی | بهروزرسانی | به روز رسانی
he: עדכן | עדכון | שנה | שינוי
hi: अपडेट | बदलें
bn: আপডেট
th: อัปเดต | อัพเดท | ปรับปรุง | แก้ไข | เปลี่ยน
vi: cập nhật | thay đổi | đổi
id: perbarui | perbaharui | ubah | ganti | kemas kini
ja: 更新 | 変更
ko: 업데이트 | 변경 | 수정
zh: 更改 | 修改 | 變更
ka: განახლება
mn: шинэчлэх | солих | өөрчлөх
`);

/** Turns "order" into something to read. */
export const RECORD = /* @__PURE__ */ new Vocabulary(`
en: history | summary | details | status | overview | tracking | notes | total
de: *verlauf | *historie | *übersicht | zusammenfassung | *zusammenfassung | *details
nl: *geschiedenis | *overzicht | samenvatting
fr: historique | récapitulatif | résumé | sommaire | suivi
es: historial | histórico | resumen | detalles
pt: resumo | sumário
it: storico | cronologia | riepilogo | riassunto | sommario
ca: resum | històric
ro: istoric* | sumar* | rezumat*
pl: historia | podsumowanie
cs: přehled | souhrn | shrnutí
sk: prehľad | súhrn | zhrnutie
sl: zgodovina | povzetek
hr: povijest | istorija | historija | sažetak
ru: история | сводка | детали
uk: історія | підсумок
be: гісторыя
sr: историја
bg: хронология | обобщение | резюме
el: ιστορικό | σύνοψη | περίληψη
tr: geçmiş* | özet*
hu: *történet* | *előzmény* | összesít* | összegzés*
fi: *historia | *yhteenveto
et: *ajalugu | kokkuvõte
lv: apkopojums | vēsture | kopsavilkums
lt: santrauka | suvestinė
sv: *historik | *översikt | *sammanfattning
da: *oversigt
no: *summering | *historikk | *sammendrag
is: yfirlit | *saga
sq: historiku | përmbledhj*
ar: تاريخ | ملخص
fa: تاریخچه | سابقه | سوابق | خلاصه
he: היסטוריית | היסטורית | סיכום
hi: इतिहास | सारांश
bn: ইতিহাস
th: ประวัติ | สรุป
vi: lịch sử | tóm tắt
id: rekap | riwayat | sejarah | ringkasan
ja: 情報 | 履歴 | 概要 | サマリー
ko: 내역 | 기록 | 요약 | 이력
zh: 历史 | 歷史 | 记录 | 記錄 | 紀錄 | 概述 | 摘要 | 概览 | 總計 | 总计 | 汇总
ka: ისტორია
mn: түүх
`);

/** Turns "payment" into something to choose. */
export const METHOD = /* @__PURE__ */ new Vocabulary(`
en: method | methods | options
de: *methode | *methoden | *arten | zahlungsart | zahlart | zahlungsweise* | *möglichkeiten
nl: *methodes | betaalwijze* | *mogelijkheden
fr: mode | modes | moyen | moyens | méthode | méthodes
es: modo | modos | método | métodos | medio | medios | forma | formas
pt: meio | meios
it: metodi | modalità
ca: mètode | mètodes | formes
ro: metoda | metodei | modalități
pl: metody | sposób | sposoby | formy
cs: způsob* | metodu
sk: spôsob*
hr: način | načini | načina
ru: способ | способы | методы | метод
uk: спосіб | способи | методи
be: метад* | спосаб*
bg: начин | начини
el: τρόπο* | μέθοδο* | μεθόδου
tr: yöntem*
hu: mód | módok
fi: maksutapa* | maksutavat
et: makseviis* | maksemeetod*
lv: veids | veidi | veidu
lt: būdas | būdai | būdą
nordic: *metod | *metoder | *metode | *former | *måte | *måter | *sätt | *muligheder
is: greiðslumát* | greiðsluleið*
sq: mënyra* | metodat
ar: طريقة | طرق | وسائل
fa: روش* | شیوه*
he: אמצעי | שיטת | שיטות
hi: विधि* | तरीके
th: วิธี | ช่องทาง
vi: phương thức | hình thức
id: kaedah | cara
ja: 方法
ko: 수단 | 방법
zh: 方式
mn: хэрэгсл* | хэлбэр*
`);

/** Harmless only as a whole: some of the words would not be, in another order or company. */
export const HARMLESS_PHRASES = /* @__PURE__ */ new Vocabulary(`
en: continue shopping | keep shopping | back to shop* | return to shop* | back to store | my orders | your orders
en: save for later | move to wishlist | add to wishlist | calculate shipping | estimate shipping | get a quote
en: update totals | update quantity | update quantities | increase quantity | decrease quantity | remove item | search
en: remove this item | remove product | delete item | get quote | get quotes | get an estimate | estimate | calculate
de: weiter einkaufen | weiter shoppen | einkauf fortsetzen | mit dem einkaufen fortfahren | zurück zum shop
de: meine bestellungen | in den warenkorb
nl: verdergaan met winkelen | terugkeren naar winkel | terug naar winkel
nl: verder winkelen | verder met winkelen | doorgaan met winkelen | ga verder met winkelen | mijn bestellingen
fr: continuer mes achats | continuer vos achats | continuer les achats | poursuivre mes achats | mes commandes
es: seguir comprando | continuar comprando | continuar sus compras | mis pedidos | mis órdenes
pt: voltar à loja | voltar para a loja
pt: continuar a comprar | continuar as compras | continuar compras | meus pedidos | minhas encomendas | as minhas encomendas
it: continua gli acquisti | continua lo shopping | continua con gli acquisti | continua a fare acquisti | i miei ordini
ca: seguir comprant | continuar comprant | continua comprant | les meves comandes
ro: continuă cumpărăturile | continuați cumpărăturile | comenzile mele
pl: kontynuuj zakupy | wróć do sklepu | moje zamówienia
cs: pokračovat v nákupu | pokračovat v nakupování | zpět do obchodu | mé objednávky | moje objednávky
sk: pokračovať v nákupe
sl: nadaljuj z nakupovanjem | nadaljujte z nakupovanjem | moja naročila
hr: nastavi kupovati | nastavite s kupovinom | moje narudžbe
ru: продолжить покупки | вернуться в магазин | мои заказы | в корзину
uk: продовжити покупки | мої замовлення
bg: продължи пазаруването | продължете да пазарувате | моите поръчки
el: συνέχιση αγορών | συνέχεια αγορών | συνεχίστε τις αγορές* | συνεχίστε τις αγορές σας | οι παραγγελίες μου
tr: alışverişe devam | alışverişe devam et | siparişlerim
hu: vásárlás folytatása | rendeléseim | megrendeléseim
fi: jatka ostoksia | jatka ostosten tekemistä | tilaukseni | omat tilaukset
et: jätka ostlemist | minu tellimused
lv: turpināt iepirkšanos | turpināt iepirkties | mani pasūtījumi
lt: tęsti apsipirkimą | mano užsakymai
sv: fortsätt handla | fortsätt att handla | fortsätt shoppa | mina beställningar | mina ordrar
da: fortsæt indkøb | fortsæt med at handle | tilbage til butikken | mine ordrer
no: fortsett å handle | mine bestillinger
ar: متابعة التسوق | مواصلة التسوق | الاستمرار في التسوق | طلباتي | سجل الطلبات | سجل طلباتي | إضافة قسيمة شرائية
fa: سفارشات من | سفارشهای من | سفارش های من
he: המשך בקניות | המשך לקנות | המשך קניות | ההזמנות שלי
hi: खरीदारी जारी रखें | मेरे ऑर्डर
bn: কেনাকাটা চালিয়ে যান
th: เลือกซื้อสินค้าต่อ | เลือกซื้อต่อ | ช้อปปิ้งต่อ | คำสั่งซื้อของฉัน
vi: đơn đặt hàng của tôi | tiếp tục mua sắm | tiếp tục mua hàng | đơn hàng của tôi | lịch sử đặt hàng
id: lanjutkan belanja | lanjut belanja | lanjutkan berbelanja | pesanan saya | pemesanan saya
ja: 買い物を続ける | お買い物を続ける | ショッピングを続ける | 購入履歴
ko: 계속 쇼핑 | 쇼핑 계속하기 | 계속 쇼핑하기 | 쇼핑 계속 | 내 주문
zh: 继续购物 | 繼續購物 | 我的订单 | 我的訂單 | 訂購歷史
`);
