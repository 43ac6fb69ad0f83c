// Words of the coupon block. The notation is described in text/vocabulary.ts.

import { Vocabulary } from '../../text/internal.js';

/** Names a coupon by itself. */
export const COUPON = /* @__PURE__ */ new Vocabulary(`
en: *coupon* | voucher* | promocode* | promo | promos | discountcode* | discount code* | promotion code*
en: promotional code* | offer code* | savings code | campaign code | reduction code | bonus code | deal code | copon | coupan
de: *gutschein* | rabattcode* | rabatt code | aktionscode* | vorteilscode* | werbecode*
af: koepon*
cy: cwpon*
nl: kortingscode* | kortingsbon* | actiecode* | waardebon* | promotiecode* | tegoedbon
fr: code promo* | codes promo* | code de réduction | code réduction | bon de réduction | bons de réduction | code avantage
fr: code de promotion | code de remise | code privilège | bon d achat
es: cupón | cupones | código promocional | código de descuento | código descuento | código de promoción | vale de descuento
pt: cupom | cupons | cupão | cupões | código de desconto | vale de desconto
it: codice sconto | codice di sconto | codice promozionale | buono | buoni sconto
ca: cupó | codi promocional | codi de descompte | val de descompte
ro: cupon* | cod promoțional | cod de reducere | cod reducere | codul de reducere
pl: kupon* | kod rabatowy | kodu rabatowego | kod promocyjny | kod zniżkowy | bon rabatowy
cs: slevový kód | slevového kódu | poukaz*
sk: zľavový kód
sl: koda za popust | kodo za popust | promocijska koda | promocijsko kodo
hr: kod za popust | promotivni kod | vaučer*
ru: купон* | промокод* | промо | код скидки | скидочный код | код на скидку | ваучер*
uk: код знижки | код на знижку
bg: талон* | код за отстъпка
el: κουπόν* | κωδικός έκπτωσης | εκπτωτικός κωδικός | κωδικό έκπτωσης | κωδικός προσφοράς
tr: indirim kod* | promosyon kod* | kampanya kod* | hediye çeki*
hu: kedvezménykód* | promóciós kód* | utalvány*
fi: alennuskood* | kampanjakood* | etukood* | tarjouskood* | *kupon* | etusetel*
et: sooduskood* | vautšer*
lv: atlaides kod* | atlaižu kod*
lt: nuolaidos kod* | nuolaidų kod*
sv: rabattkod* | kampanjkod* | värdekod* | värdecheck
da: rabatkode* | kampagnekode* | værdikode*
no: kampanjekode* | verdikode*
is: afsláttarkóð* | afsláttarmið* | inneignarkóð*
sq: kod zbritje | kodi i zbritjes
eu: kupoi* | deskontu kode*
ar: كوبون* | الكوبون* | قسيمة | القسيمة | كود الخصم | كود خصم | رمز الخصم | رمز ترويجي | الرمز الترويجي
fa: کوپن* | کد تخفیف
he: קופון | הקופון | קופונים | שובר | השובר | קוד הנחה | קוד ההנחה
ur: کوپن
hi: कूपन | प्रोमो | वाउचर
bn: কুপন* | প্রোমো
ta: கூப்பன*
si: කූපන*
th: คูปอง | รหัสส่วนลด | โค้ดส่วนลด | รหัสโปรโมชั่น | รหัสโปรโมชัน
vi: mã giảm giá | mã khuyến mãi | mã ưu đãi | phiếu giảm giá | phiếu mua hàng
id: kode diskon | kode promosi | kod diskaun | kod promosi | baucar | voucer
sw: kuponi
ja: クーポン | プロモーションコード | プロモコード | 割引コード | ディスカウントコード | バウチャー
ko: 쿠폰 | 할인 코드 | 할인코드 | 프로모션 코드 | 바우처
zh: 优惠券 | 優惠券 | 优惠码 | 優惠碼 | 折扣码 | 折扣碼 | 折扣券 | 折價券 | 促销代码 | 優惠代碼 | 优惠代码 | 折扣代碼 | 代金券 | 兑换码 | 优惠卷 | 禮券 | 礼券 | 優惠劵
ka: კუპონ* | ვაუჩერ* | პრომო*
hy: կտրոն* | պրոմո*
`);

/** What a coupon gives. Weaker evidence: a newsletter box promises discounts too. */
export const DISCOUNT = /* @__PURE__ */ new Vocabulary(`
en: discount* | promotion* | savings | reduction*
de: rabatt* | aktion
nl: korting*
fr: remise | remises
es: descuento* | promoción | promocional
pt: desconto* | promoção
it: sconto | sconti | promozion*
ca: descompte
ro: reducere
pl: rabat* | zniżk* | promocj*
cs: slev*
sk: zľav*
hr: popust*
ru: скидк* | скидоч*
uk: знижк*
bg: отстъпк*
el: έκπτωσ* | εκπτωτικ*
tr: indirim* | promosyon*
hu: kedvezmény*
fi: alennu*
et: soodus* | allahindlus*
lv: atlaid*
lt: nuolaid*
is: afslátt*
ar: خصم | الخصم
fa: تخفیف
he: הנחה
hi: छूट
th: ส่วนลด
vi: giảm giá | khuyến mãi | ưu đãi
id: diskon | diskaun
ja: 割引
ko: 할인
zh: 折扣 | 优惠 | 優惠
`);

export const CODE = /* @__PURE__ */ new Vocabulary(`
latin: code | codes | código | códigos | codice | codi | cod | codul | kod | kodu | kodunu | kode | koden | koda | kodo
latin: kodi | kodin | kods | kodas | kódot | kood | koodi | kóða | kóði | kodea | mã
cyrillic: код | кода | коду | кодът | кодом
el: κωδικ*
ar: كود | الكود | رمز | الرمز
fa: کد
he: קוד | הקוד
hi: कोड
bn: কোড
th: รหัส | โค้ด
ja: コード
ko: 코드
zh: 代码 | 代碼 | 码 | 碼
ka: კოდ*
`);

/** Means "apply" even with no object. No shop puts one of these on its order button. */
export const APPLY = /* @__PURE__ */ new Vocabulary(`
en: apply | redeem | apply offer
de: anwenden | einlösen
nl: toepassen | inwisselen | verzilveren | pas toe
af: toepas
cy: gweithredu | defnyddio
ga: cuir i bhfeidhm
mt: applika
eo: apliki
fr: appliquer | appliquez
es: aplicar | aplica | aplique | canjear | canjea
pt: resgatar
it: applica | applicare | riscatta
ca: bescanviar
ro: aplicați | aplicare
pl: zastosuj
cs: použít | uplatnit | aplikovat
sl: uporabi | uporabite | unovči | uveljavi
hr: primijeni | primeni | primjeni | iskoristi | primijenite | primenite | primjenite
sr: примени | искористи | примените
bg: приложи | приложете | прилагане
ru: применить
uk: застосувати
be: ужыць | прымяніць
kk: қолдану
el: εφαρμογή | εφαρμόστε | εξαργύρωση
tr: uygula | uygulayın
az: tətbiq et
uz: qo llash | qollash
hu: alkalmaz | alkalmazás | alkalmazása | beváltás | beváltása | bevált | beváltom
fi: käytä | lunasta
et: rakenda
lv: pielietot | piemērot | lietot
lt: taikyti | pritaikyti
sv: tillämpa | använd | lös in | applicera
da: anvend | indløs
no: bruk | løs inn
is: nota | virkja
sq: apliko | zbato
eu: aplikatu
ar: تطبيق | طبق
fa: اعمال
he: החל | החלה | החלת | מימוש | ממש
ur: لاگو
hi: लागू
gu: લાગુ
pa: ਲਾਗੂ
kn: ಅನ್ವಯಿಸ*
te: వర్తింపజే*
ml: പ്രയോഗിക്കുക
km: អនុវត្ត
lo: ນຳໃຊ້
am: ተግብር
bn: প্রয়োগ
ta: பயன்படுத்த*
si: යොදන්න
th: นำไปใช้ | ใช้
vi: áp dụng
id: terapkan | gunakan | pakai | tebus | guna
tl: ilapat
sw: tumia
ja: 適用
ko: 적용
zh: 应用 | 應用 | 套用 | 使用 | 兑换 | 兌換 | 立即使用
ka: გამოყენება | გამოიყენე*
hy: կիրառել
mn: хэрэглэх | ашиглах
`);

export const ADD = /* @__PURE__ */ new Vocabulary(`
en: add
de: hinzufügen
nl: toevoegen | voeg | toe
fr: ajouter | ajoutez
es: añadir | añade | agregar | agrega
pt: adicionar | adicione
it: aggiungi | aggiungere
ca: afegir | afegeix
ro: adaugă | adăugați | adăugare
pl: dodaj
cs: přidejte | přidat | vložit
sk: pridaj | pridajte
sl: dodajte
bg: добави | добавяне | добавете
sr: додај
ru: добавить
uk: додати
be: дадаць
el: προσθήκη | προσθέστε
tr: ekle | ekleyin
hu: hozzáad*
fi: lisää
et: lisa
lv: pievienot | ielikt
lt: pridėti | įdėti
sv: lägg | lägg till
da: tilføj | læg
no: legg | legg til
is: bæta | bæta við | setja
sq: shto
eu: gehitu
ar: إضافة | أضف
fa: افزودن | اضافه
he: הוסף | הוספה | הוספת | הוסיפו
hi: जोड़ें | डालें
bn: যোগ
th: เพิ่ม | ใส่ | หยิบ
vi: thêm
id: tambah | tambahkan | menambahkan | masukkan
ja: 追加 | 入れる
ko: 추가 | 담기
zh: 添加 | 加入 | 新增 | 增加 | 加到
ka: დამატება
mn: нэмэх
`);

/** Means "apply" only with a coupon as its object, or beside the coupon field. */
export const USE = /* @__PURE__ */ new Vocabulary(`
en: use | enter | activate | validate | verify | check | ok | okay | go | try | update | recalculate
de: verwenden | benutzen | nutzen | eingeben | aktivieren | prüfen | übernehmen | los
nl: gebruik | gebruiken | invoeren | activeren | activeer | controleer
fr: utiliser | saisir | saisissez | entrer | entrez | activer | vérifier
es: usar | utilizar | introducir | introduce | ingresar | ingresa | activar | verificar | comprobar
pt: inserir | insira | digite | ativar
it: usa | utilizza | inserisci | attiva | verifica
ro: folosește | introdu | introduceți | activează
pl: użyj | aktywuj | wpisz | wprowadź | sprawdź | wykorzystaj
cs: zadat | zadejte | ověřit | aktivovat
hr: unesi | unesite | aktiviraj | upotrijebi | koristi
ru: ввести | введите | активировать | использовать | проверить | пересчитать | ок
uk: введіть | активувати | використати
bg: използвай | въведи | въведете
el: χρήση | εισαγωγή | ενεργοποίηση
tr: kullan | kullanın | gir | girin
ka: შემოწმება | გააქტიურება
hu: használ* | érvényesít* | felhasznál* | aktivál*
fi: syötä | aktivoi
et: kasuta | sisesta
lv: izmantot | ievadīt
lt: naudoti | panaudoti | įvesti
sv: ange | aktivera
da: brug | indtast | aktiver
ar: استخدام | استخدم | أدخل | تفعيل | تحقق
fa: استفاده | بررسی
he: הפעל | הפעלת | הזן | השתמש
hi: उपयोग | दर्ज
bn: ব্যবহার
th: กรอก
vi: sử dụng | dùng | nhập
ja: 利用 | 使う | 入力
ko: 사용 | 입력 | 등록
zh: 输入 | 輸入 | 验证 | 驗證
`);

/** Found on coupon forms and on order forms alike. */
export const CONFIRM = /* @__PURE__ */ new Vocabulary(`
en: submit | confirm | save
de: bestätigen | speichern
nl: bevestig | bevestigen | opslaan
fr: valider | validez | confirmer | soumettre | enregistrer
es: confirmar | validar | guardar
it: conferma | convalida
ro: confirmă | validează
pl: zatwierdź | potwierdź | zrealizuj
cs: potvrdit
ru: подтвердить
uk: підтвердити
el: υποβολή
tr: onayla
fi: vahvista
sv: bekräfta
no: bekreft
ar: تأكيد
fa: ثبت | تایید
th: ยืนยัน
vi: xác nhận
ko: 확인 | 제출
zh: 提交 | 确定 | 确认 | 確認 | 確定
`);

/** Likewise, even with a coupon as the object: "Send voucher" may buy one as a present. */
export const SEND = /* @__PURE__ */ new Vocabulary(`
en: send
de: absenden | abschicken | senden
nl: verstuur | verzenden
fr: envoyer
es: enviar
it: invia
ro: trimite
pl: wyślij
cs: odeslat
ru: отправить
uk: надіслати
tr: gönder
fi: lähetä
sv: skicka
ar: إرسال
vi: gửi
id: kirim
ja: 送信
zh: 送出
`);

/** Where a coupon goes, as in "Apply the code to your order". */
export const TO_ORDER = /* @__PURE__ */ new Vocabulary(`
en: to order | to your order | to my order | to this order | to the order | to your purchase | to your booking
de: auf die bestellung | auf ihre bestellung | auf deine bestellung | zur bestellung
nl: op je bestelling | op uw bestelling
fr: à la commande | à votre commande | à ma commande
es: al pedido | a tu pedido | a su pedido
pt: ao pedido | ao seu pedido
it: all ordine | al tuo ordine
pl: do zamówienia
ru: к заказу
`);

/** Makes the coupon the means of something else, as in "Book with discount". */
export const BY_MEANS_OF = /* @__PURE__ */ new Vocabulary(`
latin: with | using | mit | met | avec | con | com | amb | cu | z | ze | s | se | sa | med | ile | với | bằng | dengan
tr: kuponla | indirimli | indirimle
cyrillic: с | со | з | із | зі | със
el: με
ar: باستخدام | مع
fa: با
he: עם
th: ด้วย
ja: で
ko: 으로 | 받고
`);

export const REMOVE = /* @__PURE__ */ new Vocabulary(`
en: remove | delete | clear | cancel | close
de: entfernen | löschen | abbrechen | schließen
nl: verwijder | verwijderen | annuleren
fr: supprimer | retirer | enlever | annuler | fermer
es: eliminar | quitar | borrar | cancelar | cerrar
pt: remover | excluir
it: rimuovi | elimina | annulla
ro: șterge
pl: usuń | anuluj
cs: odebrat | odstranit | zrušit
hr: ukloni | odstrani
ru: удалить | отменить | убрать | сбросить | закрыть
uk: видалити | скасувати
bg: премахни
el: αφαίρεση | διαγραφή
tr: kaldır | sil | iptal
hu: eltávolít* | törlés*
fi: poista
et: eemalda
lv: noņemt
lt: pašalinti
sv: ta bort
da: fjern
ar: إزالة | حذف | إلغاء
he: הסר | הסרה
hi: हटाएं
th: ลบ | ยกเลิก
vi: xóa | hủy
id: hapus
ja: 削除 | 取り消 | 解除
ko: 삭제 | 취소
zh: 删除 | 刪除 | 移除 | 取消
`);

/** The words of REMOVE that may only fold a block or a dialog away. */
export const CLOSE = /* @__PURE__ */ new Vocabulary('close | schließen | fermer | cerrar | закрыть');
export const CANCEL = /* @__PURE__ */ new Vocabulary('cancel | abbrechen | annuleren | annuler | cancelar | annulla');

/** Invites a click that reveals something. */
export const REVEAL = /* @__PURE__ */ new Vocabulary(`
en: click | tap | here | show | view | open | have | got
de: klicken | klicke | hier | haben | hast | anzeigen
nl: klik | heb | heeft
fr: cliquez | ici | avez | afficher | voir
es: clic | haz | aquí | tienes | tiene | ver
pt: clique | tem | possui
it: clicca | qui | hai
pl: kliknij | tutaj | masz | mam
cs: klikněte | zde | máte
ru: нажмите | здесь | есть | показать
uk: натисніть | тут | маєте | є
sv: klicka | här | her | klikk
tr: tıklayın | var
ja: お持ち | こちら
zh: 点击 | 點擊 | 这里 | 有
`);

/** How a shop turns a code down. */
export const REJECTED = /* @__PURE__ */ new Vocabulary(`
en: invalid | not valid | isn t valid | expired | not exist | doesn t exist | not found | not recogni* | unknown | incorrect
en: cannot be | can t be | could not | couldn t | not applicable | not eligible | no longer | enter a valid | wrong | already
de: ungültig* | nicht gültig | abgelaufen | existiert nicht | nicht gefunden
nl: ongeldig* | niet geldig | verlopen | bestaat niet
fr: invalide | pas valide | non valide | expiré | n existe pas
es: inválido | no válido | no es válido | caducado | no existe | expirado
pt: não é válido | não existe
it: non valido | non è valido | scaduto | non esiste
pl: nieprawidłow* | niepoprawn* | nie istnieje | wygasł
cs: neplatn* | neexistuje
ru: не найден* | недействител* | неверн* | истек* | не существует | не действует | не подходит
uk: недійсн* | не знайдено | невірн*
tr: geçersiz
sv: ogiltig* | ugyldig*
ar: غير صالح*
vi: không hợp lệ
id: tidak valid
ja: 無効
ko: 유효하지
zh: 无效 | 無效 | 不存在 | 过期
`);

/** How a shop says that the applied code keeps another one out. */
export const ONE_CODE_ONLY = /* @__PURE__ */ new Vocabulary(`
en: only one | only 1 | only use one | only apply one | one at a time | more than one | one per order | one per cart
en: one coupon | one code | one promo* | one discount | one voucher | multiple coupons | multiple codes | multiple discounts
en: already applied | already been applied | already have a | already has a | already in use | already active | already using
en: remove the current | remove the existing | remove the applied | remove your coupon | remove your code | remove your current
en: remove it first | another coupon is | another code is | another discount is | another promo code is | another voucher is
de: nur ein* | bereits angewendet | bereits ein*
nl: slechts een
fr: un seul | déjà appliqué
es: solo un | solo se puede | ya aplicado
pt: apenas um | já aplicado
it: solo uno | un solo | già applicato
pl: tylko jeden
ru: только один | уже примен*
zh: 只能使用一
`);

/** Says that a code does not go with something else, which may be another code or a product on sale. */
export const NOT_COMBINED = /* @__PURE__ */ new Vocabulary(`
en: combined | in conjunction | together with | stack*
de: kombinier*
nl: gecombineerd
fr: cumul*
es: combina* | acumula*
pl: łączyć
ru: не суммиру*
ja: 併用
zh: 叠加
`);
