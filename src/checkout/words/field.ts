// Words that tell what a field is for. The notation is described in text/vocabulary.ts.

import { Vocabulary } from '../../text/internal.js';

export const CARD_FIELD = /* @__PURE__ */ new Vocabulary(`
markup: cc number | cc num | cc no | cc exp* | cc csc | cc name | ccnum* | ccno | ccexp* | cardnum* | cardno | card element
markup: cvv* | cvc* | csc | cvn | ccv | iban | creditcard* | exp month | exp year | exp date | expmonth | expdate | mm yy*
en: card number | card num | card no | credit card | debit card | card holder | cardholder* | name on card | card code
en: security code | expiry | expiration | card verification | routing number
de: *kartennummer | kreditkarte* | karteninhaber* | prüfnummer | prüfziffer
nl: kaartnummer
fr: numéro de carte | numéro de la carte | cryptogramme | carte bancaire
es: número de tarjeta | número de la tarjeta | tarjeta de crédito
pt: número do cartão | cartão de crédito
it: numero della carta | numero carta | numero di carta | carta di credito
pl: numer karty
cs: číslo karty
ru: номер карты | срок действия
uk: номер картки
tr: kart numarası
nordic: kortnummer | kortin numero
ar: رقم البطاقة
vi: số thẻ
id: nomor kartu
ja: カード番号 | セキュリティコード
ko: 카드 번호 | 카드번호
zh: 卡号 | 卡號
`);

/** A bank's card, even in a label that offers gift cards too. */
export const BANK_CARD = /* @__PURE__ */ new Vocabulary(`
latin: credit card | debit card | kreditkarte* | carte bancaire | tarjeta de crédito | cartão de crédito | carta di credito
`);

/** Beside "discount", these ask for a figure and not for a code. */
export const DISCOUNT_AMOUNT = /* @__PURE__ */ new Vocabulary(`
latin: percent* | amount | rate | price | prozent* | betrag | montant | porcentaje | importe
cyrillic: процент* | размер
`);

/** Stored value. A field for these alone is neither a coupon field nor a bank card's. */
export const GIFT_CARD = /* @__PURE__ */ new Vocabulary(`
en: gift card* | gift certificate* | gift voucher* | gift* | egift* | loyalty | reward* | store credit | points
de: geschenk*
nl: cadeau*
es: regalo
pt: presente
pl: podarunkow*
ru: подарочн* | сертификат*
nordic: presentkort* | gavekort* | lahjakort*
ja: ギフト
zh: 礼品卡 | 禮品卡
`);

/** Asks who the buyer is or where they live. */
export const PERSONAL_FIELD = /* @__PURE__ */ new Vocabulary(`
en: email | e mail | mail | phone | telephone | tel | mobile | address* | street | first name | last name | full name
en: firstname | lastname | fname | lname | surname | given name | family name | your name
de: vorname | nachname | straße | adresse | telefon*
fr: prénom | courriel
es: correo | apellido* | dirección | teléfono
pt: endereço | nome completo | sobrenome | rua | telefone
it: indirizzo | cognome
ru: имя | фамилия | адрес | телефон | почта
nl: voornaam | achternaam | straat* | adres
pl: imię | nazwisko | ulica
cs: jméno | příjmení | ulice | adresa
tr: soyad* | e posta
sv: förnamn | efternamn | adress | fornavn | efternavn | etternavn
ar: العنوان | الهاتف | الاسم
vi: họ tên | họ và tên | địa chỉ | điện thoại
id: nama lengkap | alamat
ja: 住所 | 電話 | メール | 氏名 | お名前
ko: 주소 | 전화 | 연락처 | 이메일 | 받는 분
zh: 地址 | 电话 | 邮箱 | 姓名 | 郵件 | 收货人
`);

/** A part of an address. Alone, it may only be for an estimate of shipping. */
export const PLACE_FIELD = /* @__PURE__ */ new Vocabulary(`
en: zip* | postal | postcode | post code | pincode | city | town | country | province
de: plz | postleitzahl | stadt
fr: ville
es: ciudad | cep | cidade
ru: индекс | город
`);

export const QUANTITY_FIELD = /* @__PURE__ */ new Vocabulary(`
markup: updates
latin: qty | *quantit* | *menge | anzahl | cantidad
cyrillic: количество
`);

/** Other fields that ask for a code or stand near the coupon field. */
export const OTHER_FIELD = /* @__PURE__ */ new Vocabulary(`
en: search* | looking for | pin | password | username | login | captcha | newsletter | subscribe | sign up | referral | otp
en: verification | comment* | note | notes | message | sku | tracking
de: suche*
fr: recherche*
es: buscar
ru: поиск | комментарий
`);
