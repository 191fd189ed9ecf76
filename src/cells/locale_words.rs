//! The words of dates, times and currencies, in lower case. Written by scripts/locale-words.js: do not edit.
//!
//! From Unicode CLDR 48.0. Copyright © Unicode, Inc., under the Unicode License v3
//! (<https://www.unicode.org/license.txt>).

/// Each month's names and their beginnings in these languages: en, de, fr, es, pt, it, nl.
pub const COMMON_MONTHS: [&str; 12] = [
    "ene|ener|enero|gen|genn|genna|gennai|gennaio|jan|jane|janei|janeir|janeiro|janu|janua|\
    januar|januari|january|janv|janvi|janvie|janvier",
    "feb|febb|febbr|febbra|febbrai|febbraio|febr|febre|febrer|febrero|febru|februa|februar|\
    februari|february|fev|feve|fever|fevere|feverei|fevereir|fevereiro|fevr|fevri|fevrie|\
    fevrier|fév|févr|févri|févrie|février",
    "maa|maar|maart|mar|marc|march|marco|mars|marz|marzo|març|março|mrt|mrz|mär|märz",
    "abr|abri|abril|apr|apri|april|aprile|avr|avri|avril",
    "mag|magg|maggi|maggio|mai|maio|may|mayo|mei",
    "giu|giug|giugn|giugno|juin|jun|june|junh|junho|juni|junio",
    "juil|juill|juille|juillet|jul|julh|julho|juli|julio|july|lug|lugl|lugli|luglio",
    "ago|agos|agost|agosto|aou|aout|aoû|août|aug|augu|augus|august|augustu|augustus",
    "sep|sept|septe|septem|septemb|septembe|september|septembr|septembre|septi|septie|septiem|\
    septiemb|septiembr|septiembre|set|sete|setem|setemb|setembr|setembro|sett|sette|settem|\
    settemb|settembr|settembre",
    "oct|octo|octob|octobe|october|octobr|octobre|octu|octub|octubr|octubre|okt|okto|oktob|\
    oktobe|oktober|ott|otto|ottob|ottobr|ottobre|out|outu|outub|outubr|outubro",
    "nov|nove|novem|novemb|novembe|november|novembr|novembre|novembro|novi|novie|noviem|noviemb|\
    noviembr|noviembre",
    "dec|dece|decem|decemb|decembe|december|decembr|decembre|dez|deze|dezem|dezemb|dezembe|\
    dezember|dezembr|dezembro|dic|dice|dicem|dicemb|dicembr|dicembre|dici|dicie|diciem|diciemb|\
    diciembr|diciembre|déc|déce|décem|décemb|décembr|décembre",
];

/// Each month's names in 55 further locales.
pub const OTHER_MONTHS: [&str; 12] = [
    "gener|ian|ianuarie|jaan|jaanuar|janar|janner|januara|januarie|január|januára|janvaris|\
    janvāris|janúar|jän|jänner|led|leden|ledna|oca|ocak|sausio|sausis|sty|styczen|styczeń|\
    stycznia|tammi|tammikuu|tammikuuta|xan|xaneiro|yan|yanvar|ιαν|ιανουάριος|ιανουαρίου|\
    ιανουαριος|ιανουαριοσ|ιανουαριου|сту|студзень|студзеня|січ|січень|січня|янв|январь|января|\
    януари|јан|јануар|јануари|қаң|қаңтар|հնվ|հունվար|հունվարի|בינו|בינואר|ינו|ינואר|جنوری|\
    يناير|जन|जनवरी|জানু|জানুয়ারি|ஜன|ஜனவரி|იან|იანვარი|一月",
    "febreiro|februara|februarie|februaris|február|februára|februāris|febrúar|fevral|helmi|\
    helmikuu|helmikuuta|lut|lutego|luty|peb|pebrero|shk|shkurt|sub|subat|uno|unor|unora|\
    vasario|vasaris|veebr|veebruar|úno|únor|února|şub|şubat|φεβ|φεβρουάριος|φεβρουαρίου|\
    φεβρουαριος|φεβρουαριοσ|φεβρουαριου|ақп|ақпан|лют|лютага|лютий|лютого|люты|феб|фебруар|фев|\
    февр|февраль|февраля|февруари|փետրվար|փետրվարի|փտվ|בפבר|בפברואר|פבר|פברואר|شباط|فبراير|\
    فروری|फ़र|फ़रवरी|ফেব|ফেব্রুয়ারি|பிப்|பிப்ரவரி|თებ|თებერვალი|二月",
    "bre|brezen|brezna|bře|březen|března|kovas|kovo|maalis|maaliskuu|maaliskuuta|mac|machi|\
    marca|marcius|marec|maret|marso|mart|martie|marts|marzec|márc|március|märts|μάρτιος|μαρ|\
    μαρτίου|μαρτιος|μαρτιοσ|μαρτιου|бер|березень|березня|мар|март|марта|нау|наурыз|сак|сакавік|\
    сакавіка|մարտ|մարտի|մրտ|במרץ|מרץ|آذار|مارس|مارچ|मार्च|মার্চ|மார்|மார்ச்|მარ|მარტი|三月",
    "aprel|aprila|aprili|aprilie|aprilis|aprill|apríl|apríla|aprīlis|balandis|balandzio|\
    balandžio|dub|duben|dubna|huhti|huhtikuu|huhtikuuta|kwi|kwiecien|kwiecień|kwietnia|nis|\
    nisan|ni̇s|ni̇san|pri|prill|ápr|április|απρ|απρίλιος|απριλίου|απριλιος|απριλιοσ|απριλιου|\
    апр|апрель|апреля|април|квіт|квітень|квітня|кра|красавік|красавіка|сәу|сәуір|ապր|ապրիլ|\
    ապրիլի|אפר|אפריל|באפר|באפריל|أبريل|اپریل|نيسان|अप्रैल|এপ্রি|এপ্রিল|ஏப்|ஏப்ரல்|აპრ|აპრილი|\
    四月",
    "geguze|geguzes|gegužė|gegužės|kve|kveten|kvetna|kvě|květen|května|maig|maijs|maj|maja|\
    majus|mayis|mayıs|maí|máj|mája|május|touko|toukokuu|toukokuuta|μάιος|μαΐ|μαΐου|μαϊ|μαϊος|\
    μαϊοσ|μαϊου|май|мам|мамыр|мая|мај|трав|травень|травня|մայիս|մայիսի|մյս|במאי|מאי|أيار|مئی|\
    ماي|مايو|मई|মে|மே|მაი|მაისი|五月",
    "birzelio|birzelis|birželio|birželis|cerven|cervna|cvn|cze|czerwca|czerwiec|haz|haziran|\
    hazi̇ran|hun|hunyo|iun|iunie|iyn|iyun|i̇yn|i̇yun|juna|junie|junij|junijs|junius|juny|juuni|\
    jún|júna|június|júní|jūn|jūnijs|kesa|kesakuu|kesakuuta|kesä|kesäkuu|kesäkuuta|qer|qershor|\
    xuno|xuño|červen|června|čvn|ιουν|ιουνίου|ιουνιος|ιουνιοσ|ιουνιου|ιούνιος|июн|июнь|июня|мау|\
    маусым|черв|червень|червня|чэр|чэрвень|чэрвеня|юни|јун|јуни|հնս|հունիս|հունիսի|ביוני|יוני|\
    جون|حزيران|يونيو|जून|জুন|ஜூன்|ივნ|ივნისი|六月",
    "cervence|cervenec|cvc|heina|heinakuu|heinakuuta|heinä|heinäkuu|heinäkuuta|hul|hulyo|iul|\
    iulie|iyl|iyul|i̇yl|i̇yul|jula|julai|julie|julij|julijs|juliol|julius|juuli|júl|júla|\
    július|júlí|jūl|jūlijs|korr|korrik|liepa|liepos|lip|lipca|lipiec|tem|temmuz|xul|xullo|\
    července|červenec|čvc|ιουλ|ιουλίου|ιουλιος|ιουλιοσ|ιουλιου|ιούλιος|июл|июль|июля|лип|\
    липень|липня|ліп|ліпень|ліпеня|шіл|шілде|юли|јул|јули|հլս|հուլիս|հուլիսի|ביולי|יולי|تموز|\
    جولائی|يوليو|يوليوز|जुल|जुलाई|জুল|জুলাই|ஜூலை|ივლ|ივლისი|七月",
    "ag|agosti|agu|agust|agustos|agustus|augusta|augusti|augusts|augusztus|avg|avgust|avq|\
    avqust|ağu|ağustos|elo|elokuu|elokuuta|gush|gusht|ogo|ogos|rugpjucio|rugpjutis|rugpjūtis|\
    rugpjūčio|sie|sierpien|sierpień|sierpnia|srp|srpen|srpna|ágú|ágúst|αυγ|αυγουστος|αυγουστοσ|\
    αυγουστου|αυγούστου|αύγουστος|авг|август|августа|жні|жнівень|жніўня|серп|серпень|серпня|\
    там|тамыз|օգոստոս|օգոստոսի|օգս|אוג|אוגוסט|באוג|באוגוסט|آب|أغسطس|اگست|غشت|अग|अगस्त|আগ|আগস্ট|\
    ஆக|ஆகஸ்ட்|აგვ|აგვისტო|八月",
    "eyl|eylul|eylül|rugsejis|rugsejo|rugsėjis|rugsėjo|sen|sentabr|sentyabr|septemba|septembar|\
    septembra|septembrie|septembris|setembre|setiembre|setyembre|sht|shtator|syys|syyskuu|\
    syyskuuta|szept|szeptember|wrz|wrzesien|wrzesień|wrzesnia|września|zar|zari|zář|září|σεπ|\
    σεπτέμβριος|σεπτεμβρίου|σεπτεμβριος|σεπτεμβριοσ|σεπτεμβριου|вер|верасень|верасня|вересень|\
    вересня|сент|сентябрь|сентября|сеп|септембар|септември|қыр|қыркүйек|սեպ|սեպտեմբեր|\
    սեպտեմբերի|בספט|בספטמבר|ספט|ספטמבר|أيلول|سبتمبر|ستمبر|شتنبر|सित|सितंबर|সেপ|সেপ্ট|\
    সেপ্টেম্বর|செப்|செப்டம்பர்|სექ|სექტემბერი|九月",
    "eki|ekim|eki̇|eki̇m|loka|lokakuu|lokakuuta|octombrie|oktabr|oktoba|oktobar|oktobra|\
    oktobris|oktoober|oktubre|oktyabr|október|októbra|paz|pazdziernik|pazdziernika|paź|\
    październik|października|rij|rijen|rijna|spalio|spalis|tet|tetor|říj|říjen|října|οκτ|\
    οκτωβρίου|οκτωβριος|οκτωβριοσ|οκτωβριου|οκτώβριος|жовт|жовтень|жовтня|кас|кастрычнік|\
    кастрычніка|окт|октобар|октомври|октябрь|октября|қаз|қазан|հոկ|հոկտեմբեր|հոկտեմբերի|אוק|\
    אוקטובר|באוק|באוקטובר|أكتوبر|اکتوبر|अक्टू|अक्टूबर|অক্টো|অক্টোবর|அக்|அக்டோபர்|ოქტ|ოქტომბერი|\
    十月",
    "kas|kasim|kasım|lapkricio|lapkritis|lapkričio|lis|listopad|listopada|listopadu|marras|\
    marraskuu|marraskuuta|nen|nentor|nob|nobyembre|noiembrie|novemba|novembar|novembra|\
    novembris|noy|noyabr|nën|nëntor|nóv|nóvember|νοέμβριος|νοε|νοεμβρίου|νοεμβριος|νοεμβριοσ|\
    νοεμβριου|лист|листопад|листопада|ліс|лістапад|лістапада|нов|новембар|ное|ноември|нояб|\
    ноябрь|ноября|қар|қараша|նոյ|նոյեմբեր|նոյեմբերի|בנוב|בנובמבר|נוב|נובמבר|نوفمبر|نومبر|نونبر|\
    नव|नवंबर|নভে|নভেম্বর|நவ|நவம்பர்|ნოე|ნოემბერი|十一月",
    "ara|aralik|aralık|decembar|decembra|decembrie|decembris|decembro|dek|dekabr|des|desemba|\
    desember|desembre|dets|detsember|dhj|dhjetor|dis|disember|disyembre|gru|grudnia|grudzien|\
    grudzień|gruodis|gruodzio|gruodžio|joulu|joulukuu|joulukuuta|pro|prosince|prosinec|δεκ|\
    δεκέμβριος|δεκεμβρίου|δεκεμβριος|δεκεμβριοσ|δεκεμβριου|груд|грудень|грудня|дек|декабрь|\
    декабря|декември|дец|децембар|жел|желтоқсан|сне|снежань|снежня|դեկ|դեկտեմբեր|դեկտեմբերի|\
    בדצמ|בדצמבר|דצמ|דצמבר|دجنبر|دسمبر|ديسمبر|दिस|दिसंबर|ডিসে|ডিসেম্বর|டிச|டிசம்பர்|დეკ|\
    დეკემბერი|十二月",
];

/// The other words of a date: weekdays, and the likes of "of" and "at".
pub const DATE_FILLERS: &str = "a|ahad|ahd|alhamisi|alle|an|antradienis|as|at|axsamı|axşami|axşamı|b|ba|bay|bazar|biy|\
    biyernes|bảy|c|car|carsamba|cet|cetrtek|ceturtd|ceturtdiena|cetvrtak|chor|chorshanba|chu|\
    chủ|cmt|cn|cs|csutortok|csütörtök|ct|ctvrtek|cum|cuma|cumartesi|cumartesi̇|cumə|czw|\
    czwartek|cümə|cərsənbə|d|dc|de|del|den|dg|di|die|diel|dienstag|dijous|dilluns|dim|dimanche|\
    dimarts|dimecres|dinsdag|dissabte|diumenge|divendres|dj|dl|do|dom|domenica|domingo|\
    donderdag|donnerstag|ds|dt|dum|duminica|duminică|dush|dushanba|dv|e|enj|enjte|ertəsi|\
    ertəsi̇|esmaspaev|esmaspäev|feira|fim|fimmtudagur|fos|fostudagur|fr|fre|fredag|freitag|fri|\
    friday|fös|föstudagur|g|gada|gio|giovedi|giovedì|h|hai|hen|hene|hetfo|huw|huwebes|hétfő|\
    hën|hënë|ijumaa|isn|isnin|jeu|jeudi|joi|jue|jueves|jum|juma|jumaat|jumamosi|jumanne|\
    jumapili|jumat|jumatano|jumatatu|k|kam|kamis|ke|kedd|kell|keskiviikko|ketvirtadienis|kha|\
    khamis|kl|klo|kolmapaev|kolmapäev|kt|l|la|las|lau|lauantai|laugardagur|laupaev|laupäev|les|\
    lin|linggo|lor|lordag|luc|lun|lundi|lunedi|lunedì|lunes|luni|luns|lör|lördag|lør|lørdag|\
    lúc|m|ma|maanantai|maandag|man|mandag|manudagur|mardi|marte|martedi|martedì|martes|marti|\
    martë|marți|mer|mercoledi|mercoledì|mercores|mercredi|merkure|mi|mie|miercoles|miercuri|\
    min|minggu|mittwoch|miy|miyerkules|mié|miércoles|mið|miðvikudagur|mo|mon|monday|montag|mán|\
    mánudagur|mån|måndag|mér|mércores|mër|mërkurë|n|nam|nang|ne|ned|nedela|nedele|nedelja|\
    nedeľa|nedjelja|neděle|neljapaev|neljapäev|nhat|nhật|niedz|niedziela|në|năm|o|ob|om|ons|\
    onsdag|ore|otrd|otrdiena|p|pa|pada|patek|pay|payshanba|pazar|pazartesi|pazartesi̇|pe|\
    penktadienis|pentek|per|perjantai|persembe|perşembe|pet|petak|petek|pi|piatek|piatok|\
    piektd|piektdiena|pirmadienis|pirmd|pirmdiena|piątek|pn|po|pon|pondeli|pondelok|pondělí|\
    ponedeljak|ponedeljek|ponedjeljak|poniedziałek|pr|pre|premte|pt|puhapaev|pukul|pzt|pá|\
    pátek|péntek|pühapäev|qua|quarta|qui|quinta|r|rab|rabu|reede|s|sa|sab|sabado|sabato|sabtu|\
    sal|sali|salı|sam|sambata|samedi|samstag|sat|saterdag|saturday|sau|seg|segunda|sekmadienis|\
    sel|selasa|senin|sesh|seshanba|sestadienis|sestd|sestdiena|sex|sexta|shan|shanba|shtune|\
    shtunë|sk|so|sob|sobota|son|sondag|sonntag|sr|sre|sreda|sri|srijeda|sroda|st|streda|\
    stvrtok|středa|su|subota|sun|sunday|sunnudagur|sunnuntai|svetd|svetdiena|svētd|svētdiena|\
    sze|szerda|szo|szombat|sáb|sábado|sáu|sâm|sâmbătă|sön|söndag|søn|søndag|sənbə|t|teisipaev|\
    teisipäev|ter|terca|terça|thang|thg|thu|thursday|tháng|thứ|ti|tiistai|tir|tirs|tirsdag|tis|\
    tisdag|to|tor|torek|tors|torsdag|torstai|tr|treciadienis|tresd|tresdiena|trečiadienis|\
    trešd|trešdiena|tu|tue|tuesday|tư|u|um|ut|utery|uto|utorak|utorok|v|vasarnap|vasárnap|ven|\
    vendredi|venerdi|venerdì|venres|vie|viernes|vin|vineri|vr|vrijdag|vrydag|wed|wednesday|wo|\
    woensdag|wt|wtorek|xov|xoves|yak|yakshanba|za|zaterdag|zo|zondag|à|às|ç|çar|çarşamba|\
    çərşənbə|út|úterý|þri|þriðjudagur|čet|četrtek|četvrtak|čt|čtvrtek|śr|środa|ş|şənbə|\
    šeštadienis|št|štvrtok|δευ|δευτέρα|δευτερα|κυρ|κυριακή|κυριακη|πέμ|πέμπτη|παρ|παρασκευή|\
    παρασκευη|πεμ|πεμπτη|σάβ|σάββατο|σαβ|σαββατο|στις|στισ|τετ|τετάρτη|τεταρτη|τρί|τρίτη|τρι|\
    τριτη|аў|аўторак|бейсенбі|бс|в|во|воскресенье|вс|вт|вто|вторник|вівторок|г|дс|дүйсенбі|ж|\
    жексенбі|жм|жс|жұма|нд|нед|недела|неделя|недеља|неділя|нядзеля|о|пʼятниця|панядзелак|пет|\
    петак|петок|петък|пн|пон|понеделник|понедельник|понедељак|понеділок|пт|пятница|пятніца|р|\
    саб|сабота|сб|сейсенбі|сенбі|серада|середа|ср|сре|среда|сряда|сс|суб|суббота|субота|събота|\
    сәрсенбі|у|уто|уторак|чацвер|чет|четвер|четверг|четвртак|четврток|четвъртък|чт|чц|\
    երեքշաբթի|երկ|երկուշաբթի|երք|թ|կիր|կիրակի|հինգշաբթի|հնգ|շաբաթ|շբթ|ուր|ուրբաթ|չորեքշաբթի|\
    չրք|א|ב|בשעה|ג|ד|ה|ו|חמישי|יום|ראשון|רביעי|שבת|שישי|שלישי|שני|اتوار|الأحد|الأربعاء|الأول|\
    الاثنين|الثاني|الثلاثاء|الجمعة|الخميس|السبت|بدھ|تشرين|جمعرات|جمعہ|في|كانون|منگل|پیر|کو|\
    ہفتہ|को|गुरु|गुरुवार|बजे|बुध|बुधवार|मंगल|मंगलवार|रवि|रविवार|शनि|शनिवार|शुक्र|शुक्रवार|सोम|\
    सोमवार|এ|বুধ|বুধবার|বৃহস্পতি|বৃহস্পতিবার|মঙ্গল|মঙ্গলবার|রবি|রবিবার|শনি|শনিবার|শুক্র|\
    শুক্রবার|সোম|সোমবার|அன்று|சனி|செவ்|செவ்வாய்|ஞாயி|ஞாயிறு|திங்|திங்கள்|புத|புதன்|வியா|\
    வியாழன்|வெள்|வெள்ளி|კვი|კვირა|ოთხ|ოთხშაბათი|ორშ|ორშაბათი|პარ|პარასკევი|სამ|სამშაბათი|შაბ|\
    შაბათი|ხუთ|ხუთშაბათი|土|年|日|日周一|日周三|日周二|日周五|日周六|日周四|日周日|日土曜日|日日曜日|日星期一|日星期三|日星期二|日星期五|日星期六|\
    日星期四|日星期日|日月曜日|日木曜日|日水曜日|日火曜日|日週一|日週三|日週二|日週五|日週六|日週四|日週日|日金曜日|星期一|星期三|星期二|星期五|星期六|星期四|星期日|\
    月|木|水|火|金|금|금요일|년|목|목요일|수|수요일|월|월요일|일|일요일|토|토요일|화|화요일";

/// The words for a second, minute, hour, day, week, month, year.
pub const TIME_UNITS: [&str; 7] = [
    "detik|saniye|sani̇ye|second|seconde|seconden|secondes|secondi|secondo|seconds|segundo|\
    segundos|sekund|sekunda|sekunde|sekunden|sekunder|sekundy|секунд|секунда|секунды|秒|秒钟|초",
    "dakika|daki̇ka|menit|minut|minuta|minute|minuten|minuter|minutes|minuti|minuto|minutos|\
    minuty|minuut|минут|минута|минуты|分|分鐘|分钟|분",
    "godzin|godzina|godziny|heure|heures|hora|horas|hour|hours|jam|ora|ore|saat|stunde|stunden|\
    timmar|timme|uur|час|часа|часов|小时|小時|時間|시간",
    "dag|dagen|day|days|dia|dias|dni|dnia|dygn|dzien|dzień|día|días|giorni|giorno|gun|gün|hari|\
    jour|jours|tag|tage|день|дней|дня|天|日|일",
    "hafta|minggu|semaine|semaines|semana|semanas|settimana|settimane|tydzien|tydzień|tygodni|\
    tygodnia|tygodnie|vecka|veckor|week|weeks|weken|woche|wochen|недели|недель|неделя|周|週|週間|주",
    "ay|bulan|maand|maanden|manad|manader|mes|mese|meses|mesi|miesiac|miesiaca|miesiace|\
    miesiecy|miesiąc|miesiąca|miesiące|miesięcy|mois|monat|monate|month|months|månad|månader|\
    mês|месяц|месяца|месяцев|か月|个月|個月|개월",
    "an|anni|anno|ano|anos|ans|ar|año|años|jaar|jahr|jahre|lat|lata|rok|roku|tahun|year|years|\
    yil|yıl|år|год|года|лет|年|년",
];

/// For each currency, its code and then its symbols, with `_` between them.
pub const CURRENCIES: &str = "aed_د.إ|afn_؋|all_lekë|amd_֏|ang_naf|aoa_kz|ars_$_$ar|aud_$_$ au_$au_a$_au$_aud$|awg_afl|\
    azn_₼|bam_km_км|bbd_$_bds$_dbb|bdt_tk_৳|bgn_лв|bhd_د.ب|bif_fbu|bmd_$_$bm_bm$|bnd_$_$bn|\
    bob_bs|brl_br$_r$|bsd_$_bs$|btn_nu|bwp_p|byn_br|bzd_$_$bz_bz$|cad_$_$ca_c$_ca$|cdf|chf|\
    clp_$_$cl|cny_cn¥_¥_¥cn_元|cop_$_$co|crc_₡|cuc_$|cup_$|cve|czk_kč|djf|dkk_dkr_kr|dop_$_rd$|\
    dzd_د.ج|egp_egpp_eg£_e£_ج.م|ern|etb_br_ብር|eur_€|fjd_$_$fj_fj$|fkp_£_£fk|gbp_uk£_£_£gb|\
    gel_₾|ghs_gh₵|gip_giip_£_£gi|gmd|gnf_fg|gtq_gt q_q|gyd_$|hkd_$_$ hk_$hk_hk$|hnl_l|\
    hrk_hrks_kn|htg_g|huf_ft|idr_rp|ils_nis_₪|inr_rs_₹|iqd_irak dinaa_د.ع|irr_ر.إ_ریال|\
    isk_ikr_kr|jmd_$_jm$|jod_د.أ|jpy_jp¥_¥|kes_ksh|kgs_сом_⃀|khr_៛|kmf_cf|kpw_₩|krw_kr₩_₩|\
    kwd_د.ك|kyd_$|kzt_₸|lak_₭|lbp_l£_£lb_ل.ل|lkr_rs_රු|lrd_$|lsl_лсл_ឡូទី|lyd_د.ل|mad_د.م|\
    mdl_vote mdl|mga_ar|mkd_ден|mmk_k|mnt_₮|mop_mop$|mru_أ.م|mur_rs|mvr|mwk|mxn_$_$mx_mx$|\
    myr_rm|mzn|nad_$_$na|ngn_₦|nio_c$|nok_kr_nkr|npr_rs_नेरू|nzd_$_$ nz_$nz_nz$_nzd$|omr_ر.ع|\
    pab_b/|pen_s/|pgk|php_₱|pkr_rs|pln_zł|pyg_₲|qar_ر.ق|ron_lei|rsd_din|rub_р_руб_₽|rwf_rf|\
    sar_ر.س|sbd_$_$sb_si$|scr|sdg_ج.س|sek_kr|sgd_$_$ sg_$sg|shp_£|sle|sll|sos_s|srd_$_$sr|\
    ssp_£|stn_db|svc|syp_£_ل.س|szl|thb_th฿_฿|tjs_сом|tmt_тмт|tnd_د.ت|top_t$|try_tl_₺|\
    ttd_$_$tt_tt$|twd_$_nt$|tzs_tsh|uah_грн_₴|ugx|usd_$_$ us_$us_us$_щ.д|uyu_$_$uy|uzs_soʻm|\
    ves|vnd_vnđ_đ_₫|vuv|wst_$ws|xaf_fcfa|xcd_$_$ec_ec$|xcg_ang_cf_cg_kg_ƒ|xdr|\
    xof_aas_f cfa_فرانک cfa_සිෆ්එ|xpf_cfpf_fcfp|xsu|yer_ر.ي|zar_r|zmw_zk|zwg_zig|zwl";
