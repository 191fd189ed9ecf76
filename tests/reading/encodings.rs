//! Narrow tables in legacy encodings, whose few short words give the detector little to go by.

use encoding_rs::*;

use crate::support::*;

/// A locale, its code page, the name of a column, and the column's values.
const TABLES: [(&str, &Encoding, &str, &str); 30] = [
    ("zh-CN", GBK, "流失", "是|否"),
    ("zh-CN", GBK, "性别", "男|女"),
    ("zh-CN", GBK, "city", "北京|上海|广州"),
    ("zh-TW", BIG5, "流失", "是|否"),
    ("zh-TW", BIG5, "city", "台北|高雄"),
    ("ja-JP", SHIFT_JIS, "解約", "有|無"),
    ("ja-JP", SHIFT_JIS, "city", "東京|大阪"),
    ("ko-KR", EUC_KR, "이탈", "예|아니오"),
    ("ko-KR", EUC_KR, "sex", "남|여"),
    ("ru-RU", WINDOWS_1251, "Отток", "да|нет"),
    ("ru-RU", WINDOWS_1251, "sex", "М|Ж"),
    ("el-GR", WINDOWS_1253, "Φύλο", "Α|Θ"),
    ("el-GR", WINDOWS_1253, "churn", "ναι|όχι"),
    ("tr-TR", WINDOWS_1254, "Kayıp", "Evet|Hayır"),
    ("tr-TR", WINDOWS_1254, "Şehir", "İzmir|Muğla"),
    ("pl-PL", WINDOWS_1250, "Płeć", "mężczyzna|kobieta"),
    ("pl-PL", WINDOWS_1250, "region", "Śląsk|Łódź"),
    ("cs-CZ", WINDOWS_1250, "Pohlaví", "muž|žena"),
    ("cs-CZ", WINDOWS_1250, "Město", "Plzeň|Brno"),
    ("he-IL", WINDOWS_1255, "נטישה", "כן|לא"),
    ("ar-EG", WINDOWS_1256, "churn", "نعم|لا"),
    ("th-TH", WINDOWS_874, "เพศ", "ชาย|หญิง"),
    ("lt-LT", WINDOWS_1257, "Išėjo", "taip|ne"),
    ("en-GB", WINDOWS_1252, "spend", "£29.85|£56.95|£7.00"),
    ("fr-FR", WINDOWS_1252, "prix", "1\u{A0}200,50\u{A0}€|7,00\u{A0}€"),
    ("fr-FR", WINDOWS_1252, "Résilié", "oui|non"),
    ("de-DE", WINDOWS_1252, "Größe", "groß|klein"),
    ("es-ES", WINDOWS_1252, "Año", "Sí|No"),
    ("pt-BR", WINDOWS_1252, "churn", "Sim|Não"),
    ("sv-SE", WINDOWS_1252, "Kön", "Malmö|Umeå"),
];

/// The tables that are misread with the hint that `hint` makes of their locale.
fn misread(hint: fn(&str) -> &str) -> Vec<String> {
    let is_misread = |&&(locale, encoding, name, values): &&(&str, &'static Encoding, &str, &str)| {
        let cells = || values.split('|').cycle().take(200);
        let rows: String = cells().enumerate().map(|(row, cell)| format!("{row};{cell}\n")).collect();
        let text = format!("id;{name}\n{rows}");
        let options = format!(r#"{{"locale": "{}"}}"#, hint(locale));
        let column = &read_with(encoding.encode(&text).0, &options).unwrap().table.columns[1];
        column.name != name || !cells().eq((0..200).map(|row| column.text(row)))
    };
    TABLES.iter().filter(is_misread).map(|(locale, _, name, _)| format!("{locale} {name}")).collect()
}

/// The detector knows no Cyrillic word of one letter, and scores these two Greek words higher as Western ones.
const BEYOND_THE_DETECTOR: [&str; 2] = ["ru-RU sex", "el-GR churn"];

#[test]
fn each_reads_right_in_its_own_locale() {
    assert_eq!(misread(|locale| locale), BEYOND_THE_DETECTOR);
}

#[test]
fn most_do_without_a_hint_and_american_english_misleads_none() {
    let unhinted = misread(|_| "und");
    assert_eq!(TABLES.len() - unhinted.len(), 23, "{unhinted:?}");
    let but_for_pounds: Vec<_> = unhinted.into_iter().filter(|table| table != "en-GB spend").collect();
    assert_eq!(misread(|_| "en-US"), but_for_pounds);
}

#[test]
fn the_format_shows_the_text_that_a_wrong_guess_would_garble() {
    let file = GBK.encode("id,城市,plan\n1,北京,A\n2,上海,甲\n3,广州,A\n").0;
    assert_eq!(
        read_with(file, r#"{"locale": "zh-CN"}"#).unwrap().format.non_ascii,
        ["城市", "北京", "上海", "甲"]
    );
}
