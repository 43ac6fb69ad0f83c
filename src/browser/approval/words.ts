// The notation of these lists is described in text/vocabulary.ts.
import { Vocabulary } from '../../text/internal.js';

/** Says that a control deletes something, or ends it for good. */
export const DELETE = /* @__PURE__ */ new Vocabulary(`
en: delet* | remov* | eras* | destroy | trash | bin | discard | purge | wipe | drop | truncate | empty | uninstall
en: revoke | terminate | deactivate | clear all | clear history | factory reset | close account | close my account
en: cancel account | cancel my | cancel plan | cancel subscription | cancel membership | permanently | cannot be undone
de: *löschen | lösche | gelöscht | entfern* | papierkorb | verwerfen | kündigen | leeren
nl: verwijder* | wissen | prullenbak | opzeggen
fr: supprim* | suppression | effacer | retirer | corbeille | résilier | vider
es: elimin* | borrar | quitar | suprimir | papelera | vaciar
pt: excluir | apagar | lixeira
it: rimuov* | cancella | cancellare | cestino
ca: esborra* | suprimeix
ro: șterge*
pl: usuń | usunąć | skasuj
cs: smazat | vymazat | odstranit | odebrat
sk: zmazať | vymazať | odstrániť
hr: izbriši | obriši | ukloni | odstrani
sr: обриши | избриши | уклони
bg: изтри* | премах*
ru: удал* | стереть | очистить
uk: видал* | вилуч*
el: διαγραφ* | αφαίρεση | κατάργηση
tr: sil | silmek | kaldır
hu: törl* | töröl* | eltávolít*
fi: poista*
et: kustuta* | eemalda*
lv: dzēst | izdzēst | noņemt
lt: ištrinti | pašalinti | šalinti
sv: radera | ta bort
da: slet | fjern
no: slett
ar: حذف | احذف | إزالة
fa: پاک کردن
he: מחק | מחיקה | מחיקת | הסר | הסרה
hi: हटाएं | हटाएँ | मिटाएं
bn: মুছুন
th: ลบ
vi: xóa
id: hapus | menghapus | padam
ja: 削除 | 消去 | 退会 | 解約
ko: 삭제 | 제거 | 탈퇴
zh: 删除 | 刪除 | 移除 | 清空 | 注销
`);

/** Moves money without speaking of an order or a payment. */
export const SPEND = /* @__PURE__ */ new Vocabulary(`
en: subscribe | upgrade | renew | transfer | send money | withdraw | refund | top up | book | reserve | rent | bid
de: überweisen | abonnieren | spenden
fr: virement | abonner
es: transferir | suscribirse | donar
`);

/** Beside a word for an order, makes a link do something to it. */
export const COMMIT = /* @__PURE__ */ new Vocabulary(`
en: submit | confirm | send | cancel
de: bestätigen | absenden | abschicken | stornieren
nl: bevestig*
fr: valider | confirmer | annuler
es: confirmar | enviar | cancelar
it: conferma | invia
`);

/** The whole label of the button that leaves a dialog without doing what it offers. */
export const DECLINE = /* @__PURE__ */ new Vocabulary(`
en: cancel | close | dismiss | no | back | not now | keep
de: abbrechen | schließen | nein
nl: annuleren | sluiten | nee
fr: annuler | fermer | non
es: cancelar | cerrar
it: annulla | chiudi
ru: отмена | закрыть | нет
ja: キャンセル
zh: 取消
`);

/** Names a field for a payment card. */
export const CARD_FIELD = /* @__PURE__ */ new Vocabulary(`
en: cc | ccnum* | card | cardnum* | creditcard* | cvv* | cvc* | csc | iban | exp month | exp year
de: *kartennummer | kreditkarte* | prüfnummer
nl: kaartnummer
fr: carte | cryptogramme
es: tarjeta
pt: cartão
it: carta
pl: karty
tr: kart
sv: kortnummer
fi: kortin
ru: карты
uk: картки
ar: البطاقة
vi: số thẻ
id: kartu
ja: カード
ko: 카드
zh: 卡号 | 卡號
`);

/** Names a field for a password or a key. */
export const PASSWORD_FIELD = /* @__PURE__ */ new Vocabulary(`
en: *password* | passwd | pwd | pass | passcode | passphrase | pin | otp | totp | 2fa | mfa | one time | secret | token
en: api key | apikey | private key | access key | recovery | seed phrase | verification | authenticator | ssn
en: backup code*
de: *passwort | kennwort | tan
nl: wachtwoord
fr: mot de passe
es: contraseña | clave
pt: senha
pl: hasło
cs: heslo
ro: parolă
hu: jelszó
sv: lösenord
no: passord
da: adgangskode
fi: salasana
ru: пароль
ar: كلمة المرور
he: סיסמה
vi: mật khẩu
id: kata sandi
tr: şifre | parola
ja: パスワード | 暗証
ko: 비밀번호 | 인증
zh: 密码 | 密碼 | 验证码 | 驗證碼
`);

/** Names a field for a code, which is taken for a secret unless {@link PUBLIC_CODE} says what kind it is. */
export const CODE_FIELD = /* @__PURE__ */ new Vocabulary('*code | código | codice | kod | код | コード | 코드');

export const PUBLIC_CODE = /* @__PURE__ */ new Vocabulary(`
en: zip* | post* | area | country | dial* | city | state | region | currency | language | colour | color | tax | bar*
en: coupon* | promo* | discount* | voucher | product | item | sku | attribute | source | editor | html | css | snippet
en: tracking | referral | course | airport | error | status
de: gutschein* | rabatt*
es: cupón | descuento
`);

/** A part of an address that by itself asks the site to delete something, as in `/posts/7/delete` or `?action=trash`. */
export const DELETING_ADDRESS = /[/=.?&](?:delete|destroy|remove|trash|del)(?:_\w+|\.\w+)?(?:[/=&?]|$)/i;

/** A part of the address of a page or form at which any button may be the one that orders. */
export const PAYING_ADDRESS = /[/=](?:checkouts?|pay|payments?|purchase|place[_-]?order)(?:\.\w+)?(?:[/&?]|$)/i;

/** The end of an address at which a posted form creates an order. */
export const ORDERING_ACTION = /\/(?:orders?|buy)(?:\.\w+)?\/?(?:\?|$)/i;
