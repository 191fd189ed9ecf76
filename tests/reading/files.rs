//! Separators, encodings, and everything around the rows.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::support::*;

const PLAIN: &str = "name,age,plan\nAnn,31,Basic\nBo,45,Plus\nCy,28,Basic\n";
const SHOWN: &str = "name|age|plan / Ann|#31|Basic / Bo|#45|Plus / Cy|#28|Basic";

#[track_caller]
fn check(file: impl AsRef<[u8]>, expected: &str, notices: &[&str]) {
    let read = read(file);
    assert_eq!((show(&read.table).as_str(), &codes(&read.notices)[..]), (expected, notices));
}

#[test]
fn separators_and_line_ends() {
    for separator in [",", ";", "\t", "|", " ", "   ", ", ", " | "] {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            check(PLAIN.replace(',', separator).replace('\n', end), SHOWN, &[]);
        }
    }
    check(format!("sep=^\n{}", PLAIN.replace(',', "^")), SHOWN, &[]);
    check(format!("{PLAIN}\x1A"), SHOWN, &[]);
}

#[test]
fn other_separators_inside_cells() {
    check(
        "Week\t\nMay 3, 2016\t1,012,412\nMay 10, 2016\t1,322,849\n",
        "Week|Column 2 / 2016-05-03|#1012412 / 2016-05-10|#1322849",
        &[],
    );
    check("n,tags\n1,a;b\n2,c;d\n", "n|tags / #1|a;b / #2|c;d", &[]);
    check("n;tags\n1;a,b\n2;c,d\n", "n|tags / #1|a,b / #2|c,d", &[]);
    check("1,5;2,5\n3,5;0,5\n", "Column 1|Column 2 / #1.5|#2.5 / #3.5|#0.5", &[]);
}

#[test]
fn aligned_text_with_spaces_and_blanks() {
    let file = "name     city       age\n-------  ---------  ---\nAnn Lee  New York    31\nBo       Paris\nCy Roy               28\n";
    check(file, "name|city|age / Ann Lee|New York|#31 / Bo|Paris|_ / Cy Roy|_|#28", &[]);
}

#[test]
fn single_columns() {
    check("city\nNew York\nParis\nSan Diego\n", "city / New York / Paris / San Diego", &[]);
    check("amount\n1,5\n2,25\n3,75\n", "amount / #1.5 / #2.25 / #3.75", &[]);
    check("4\n7\n5\n", "Column 1 / #4 / #7 / #5", &[]);
}

#[test]
fn encodings() {
    let cases = [
        (GBK, "客户所在城市", "北京市朝阳区"),
        (BIG5, "客戶所在城市", "臺北市信義區"),
        (SHIFT_JIS, "お客様の住所", "東京都の港区です"),
        (EUC_KR, "고객의 주소", "서울특별시"),
        (WINDOWS_1251, "Город клиента", "Нижний Новгород"),
        (WINDOWS_1252, "Educação", "São Paulo"),
        (WINDOWS_1250, "Miejscowość", "Łódź Śródmieście"),
    ];
    for (encoding, name, value) in cases {
        let (text, shown) =
            (format!("n,{name}\n1,{value}\n2,{value}"), format!("n|{name} / #1|{value} / #2|{value}"));
        let marked = format!("\u{FEFF}{text}");
        check(encoding.encode(&text).0, &shown, &[]);
        check(&text, &shown, &[]);
        check(&marked, &shown, &[]);
        check(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), &shown, &[]);
        check(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), &shown, &[]);
    }
}

#[test]
fn a_first_accent_late_in_the_file_and_last_in_its_chunk() {
    let start = format!("n,place\n{}2,caf", "1,shop\n".repeat(60_000));
    for end in [&b"\xE9\n"[..], b"\xE9", "é\n".as_bytes()] {
        let read = read_in_chunks(&[start.as_bytes(), end].concat(), start.len() + 1).unwrap();
        assert_eq!(read.table.columns[1].text(60_000), "café");
    }
}

#[test]
fn titles_and_rows_of_labels() {
    for title in [
        "Customers\n\n",
        "Customers,,\n,,\n",
        "# Source: billing\n# Day: 2024-01-01\n",
        "Exported:,2024-01-01,\n",
        "Person,,Product\n",
    ] {
        check(format!("{title}{PLAIN}"), SHOWN, &["title-rows"]);
    }
    for labels in [",years,", ",-,", "----,---,----", "-----+-----+-----"] {
        check(PLAIN.replacen('\n', &format!("\n{labels}\n"), 1), SHOWN, &["title-rows"]);
    }
    for title in ["Ages", "Ages,", "Report:,Ages"] {
        check(format!("{title}\nname,age\nAnn,31\nBo,45\n"), "name|age / Ann|#31 / Bo|#45", &["title-rows"]);
    }
}

#[test]
fn settings_above_the_header() {
    let file = "Report,Churn,,\nRows,3,,\nOwner,Sales,,\nk,a,b,c\nx,3,4,0\ny,9,4,1\n";
    check(file, "k|a|b|c / x|#3|#4|#0 / y|#9|#4|#1", &["title-rows"]);
}

#[test]
fn a_name_may_be_one_of_its_own_values() {
    let table = read(format!("plan,Churn\n{}", "Basic,Churn\nPlus,Stay\n".repeat(10))).table;
    assert_eq!((table.rows, table.columns[1].name.as_str()), (20, "Churn"));
}

#[test]
fn subtotals_between_the_rows() {
    let file = |middle: &str| format!("id,area,spend,churn\na,North,1,no\n{middle}\nb,South,2,yes\n");
    let shown = "id|area|spend|churn / a|North|#1|no / b|South|#2|yes";
    for subtotal in ["Subtotal,,1,", ",North Total,1,", "Total North,,1,", "小计,,1,0", "Subtotal:,1"] {
        check(file(subtotal), shown, &["subtotal-rows"]);
    }
    check(
        file(",North Total,1,") + ",South Total,2,\n,Grand Total,3,",
        shown,
        &["footer-row", "footer-row", "subtotal-rows"],
    );
    for customer in ["Total Oil,North,1,", "c,Total Care,1,", "Total Oil,,1,0"] {
        assert_eq!(read(file(customer)).table.rows, 3, "{customer}");
    }
}

#[test]
fn a_row_is_a_total_only_if_its_numbers_are_the_totals() {
    let body = "name,seats,spend,score\nAsh,2,10.5,\nElm,3,20,4\nFir,4,30,5\n";
    let rows = |more: &str| read(format!("{body}{more}")).table.rows;
    for total in ["Total,9,60.5,9", "Total,9,61,4.5", "Trees Total,9,60.5,", "Average,3,20.17,4.5"] {
        assert_eq!(rows(total), 3, "{total}");
    }
    for customer in ["Total,5,40,", "Total Wine,9,12,3", "Total Care,4,30,5", "Mean,7,80,", ",4,30,"] {
        assert_eq!((rows(customer), rows(&format!("{customer}\nOak,1,1,1"))), (4, 5), "{customer}");
    }
    let nested = "A Total,9,60.5,\nOak,1,1,\nYew,2,2,\nB Total,3,3,\nWest Total,12,63.5,\nBay,6,6,6";
    assert_eq!(rows(nested), 6);
}

#[test]
fn below_an_empty_row_a_footer_has_any_words_but_a_customer_is_kept() {
    let body = "id,spend,plan\nC1,5,Basic\nC2,7,Plus\nC3,2,Plus\n";
    for footer in ["Leads\nAcme", "Leads,,\n\nAcme,,", "Rows,3\nAcme"] {
        check(format!("{body}\n{footer}"), &show(&read(body).table), &["footer-row"; 2]);
    }
    assert_eq!(read(format!("{body}\nC4,,\nC5,,")).table.rows, 5);
    assert_eq!(refusal(format!("{body}\nC4,3")).code, "ragged-row");
    assert_eq!(refusal(format!("{body}Acme")).code, "ragged-row");
    assert_eq!(refusal(format!("{body}Di,3").replace('\n', "\n\n")).code, "ragged-row");
}

#[test]
fn backslashes_escape_quotes_only_where_nothing_else_makes_sense() {
    let notes = |cells: &[&str]| {
        let table = read(format!("note,n\n{},1", cells.join(",1\n"))).table;
        (0..table.rows).map(|row| table.columns[0].text(row).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(
        notes(&[r#""a\\b""#, r#""[\"tv\",\"web\"]""#, r#""C:\\""#]),
        [r"a\b", r#"["tv","web"]"#, r"C:\"]
    );
    assert_eq!(notes(&[r#""12\"""#, "x"]), [r#"12""#, "x"]);
    assert_eq!(
        notes(&[r#""C:\""#, r#""a\\b""#, r#""say \""hi\"", ok""#]),
        [r"C:\", r"a\\b", r#"say \"hi\", ok"#]
    );
}

#[test]
fn a_quote_out_of_place_is_kept_and_a_note_of_several_lines_is_no_fault() {
    check(
        "n,note\n1,\"Hey, I missed \" it\"\n2,\"Big\" Al\n",
        "n|note / #1|Hey, I missed \" it / #2|\"Big\" Al",
        &[],
    );
    let note = "Agent: hello\nCaller: well, yes\nAgent: fine, thanks";
    check(format!("n,note\n1,\"{note}\"\n2,x"), &format!("n|note / #1|{note} / #2|x"), &[]);
    assert_eq!(codes(&read("n,size\n1,\"big\n2,small\n3,5\"\n4,big\n").notices), ["stray-quote"]);
}

#[test]
fn digits_guarded_as_a_formula_are_digits() {
    check("id,n\n=\"007\",1\n\"=\"\"008\"\"\",2\n=\"x\",3", "id|n / 007|#1 / 008|#2 / =\"x\"|#3", &[]);
}

#[test]
fn totals_and_footnotes() {
    for footer in [
        "Total,104,",
        "Grand Total,104,",
        "Total 3 customers,104,",
        "合计,104,",
        "(3 rows affected)",
        "Source: billing,,",
    ] {
        check(format!("{PLAIN}\n{footer}\n"), SHOWN, &["footer-row"]);
    }
    check("k,n\na,1\nb,2\nc,3\nd,5\n,11\n", "k|n / a|#1 / b|#2 / c|#3 / d|#5", &["footer-row"]);
    check("k,n\na,1\nb,2\nSource: billing,\n", "k|n / a|#1 / b|#2", &["footer-row"]);
    check(format!("{PLAIN}Di,,\n"), &format!("{SHOWN} / Di|_|_"), &[]);
}

#[test]
fn empty_rows_and_cells() {
    check(PLAIN.replace("\nBo", "\n\n,,\n  \nBo"), SHOWN, &[]);
    check(PLAIN.replace('\n', ",,,\n"), SHOWN, &[]);
    check(PLAIN.replacen('\n', ",,\n", 3), SHOWN, &[]);
    check(PLAIN.replace("Plus", "Plus,,"), SHOWN, &[]);
    check("a,note,b\n1,,5\n3,,4\n", "a|note|b / #1|_|#5 / #3|_|#4", &[]);
}

#[test]
fn headers() {
    check("Ann,31\nBo,45\n", "Column 1|Column 2 / Ann|#31 / Bo|#45", &[]);
    assert_eq!(read("1,2,3,a\n7,1,1,b\n9,4,2,a\n5,5,2,a\n").table.rows, 4);
    check(" a ,,a,a\n1,5,3,4\n", "a|Column 2|a (2)|a (3) / #1|#5|#3|#4", &[]);
    check("name,city\nAnn,Rome\nBo,Oslo\n", "name|city / Ann|Rome / Bo|Oslo", &[]);
    check(PLAIN.replace("Cy", "name,age,plan\nCy"), SHOWN, &["repeated-header"]);
    for names in ["who,2021,2022,2023", "who,2024-01,2024-02,2024-03", "who,0,1,2"] {
        let table = read(format!("{names}\nAnn,5,9,2\nBo,7,1,1\nCy,3,3,8\n")).table;
        assert!(show(&table).starts_with(&format!("{} / Ann|#5", names.replace(',', "|"))), "{names}");
    }
}

#[test]
fn row_labels_of_pandas_and_r() {
    let shown = "Column 1|age|plan / #1|#31|Basic / #2|_|Plus / #3|#28|Basic";
    check(",age,plan\n1,31.0,Basic\n2,,Plus\n3,28.0,Basic\n", shown, &[]);
    let body = "\"1\",31,\"Basic\"\n\"2\",NA,\"Plus\"\n\"3\",28,\"Basic\"\n";
    check(format!("\"\",\"age\",\"plan\"\n{body}"), shown, &[]);
    check(format!("\"age\",\"plan\"\n{body}").replace(',', " "), shown, &["row-labels"]);
    assert_eq!(refusal("id,age,plan\n1,31,Basic,x\n2,31,Plus,y\n").code, "ragged-row");
}

#[test]
fn a_row_of_the_wrong_length_is_named() {
    for bad in ["Bo,45", "Bo,Jr,45,Plus"] {
        let file = PLAIN.replace("Bo,45,Plus", bad);
        let problem = refusal(&file);
        assert_eq!((problem.code.as_str(), &problem.fields["row"]), ("ragged-row", &3.into()));
        let read = read_with(&file, r#"{"skipBadRows": true}"#).unwrap();
        assert_eq!((read.table.rows, codes(&read.notices)), (2, vec!["skipped-rows"]));
    }
    assert_eq!(refusal(format!("{PLAIN}Di,3")).fields["row"], 5);
}

#[test]
fn quotes() {
    check("n,note\n1,\"a, \"\"b\"\"\nc\"\n2,5\" disk\n", "n|note / #1|a, \"b\"\nc / #2|5\" disk", &[]);
    let unclosed = refusal(PLAIN.replace("Bo", "\"Bo"));
    assert_eq!((unclosed.code.as_str(), &unclosed.fields["row"]), ("unending-row", &3.into()));
    let swallowed = read(PLAIN.replace("Bo", "\"Bo").replace("Cy", "\"Cy")).notices;
    assert_eq!((codes(&swallowed), &swallowed[0].fields["row"]), (vec!["stray-quote"], &3.into()));
}

#[test]
fn files_that_are_no_table() {
    for file in [
        &b"%PDF-1.7\n"[..],
        b"\x89PNG\r\n",
        b"\xFF\xD8\xFF\xE0",
        b"<!DOCTYPE html>",
        b"[\n {\"a\": 1}]",
        &[0; 99],
    ] {
        assert_eq!(refusal(file).code, "not-a-table");
    }
    assert_eq!(refusal(" \n").code, "empty-file");
    assert_eq!(refusal("name,age\n").code, "no-rows");
}

#[test]
fn options_override_what_is_detected() {
    let shown = |file: &[u8], options| show(&read_with(file, options).unwrap().table);
    assert_eq!(shown(b"a:b\n1:2\n", r#"{"delimiter": ":"}"#), "a|b / #1|#2");
    assert_eq!(shown(b"7,3\n1,2\n", r#"{"header": true}"#), "7|3 / #1|#2");
    assert_eq!(shown(b"a,b\nc,d\n", r#"{"header": false}"#), "Column 1|Column 2 / a|b / c|d");
    assert_eq!(shown(b"a\ncaf\xE9\n", r#"{"encoding": "windows-1251"}"#), "a / cafй");
    assert_eq!(shown(b"a\n007\n8\n", r#"{"kinds": {"a": "number"}}"#), "a / #7 / #8");
    assert_eq!(
        codes(&read_with(b"a\ncaf\xE9\n", r#"{"encoding": "utf-8"}"#).unwrap().notices),
        ["damaged-text"]
    );
}

#[test]
fn the_most_columns_and_one_more() {
    let file = |columns: usize| format!("{}x\n{}1\n", "x,".repeat(columns - 1), "1,".repeat(columns - 1));
    assert_eq!(read(file(10_000)).table.columns[9_999].name, "x (10000)");
    assert_eq!(refusal(file(10_001)).code, "too-large");
}
