//! What a column's name says about it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{self, listed, mentions};

/// What a name is matched by: `MonthlyCharges` and `monthly charges` share a key.
pub fn key(name: &str) -> String {
    let key: String = words::key(name).chars().filter(|c| !" _-.".contains(*c)).collect();
    if key.is_empty() { name.to_owned() } else { key }
}

/// The words of a name in lower case, split at punctuation and at capitals inside it.
pub fn split(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in words::plain(name).chars() {
        if c.is_uppercase() && after_lower {
            spaced.push(' ');
        }
        after_lower = c.is_lowercase();
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The header's cells as names: tidied, numbered where blank, and made distinct.
pub fn unique(header: &[String]) -> Vec<String> {
    let tidy = |name: &String| name.trim_matches('\u{FEFF}').split_whitespace().collect::<Vec<_>>().join(" ");
    let given: FxHashSet<String> = header.iter().map(tidy).collect();
    let (mut taken, mut copies) = (FxHashSet::default(), FxHashMap::default());
    let name_at = |(at, cell)| {
        let own = tidy(cell);
        let base = if own.is_empty() { format!("Column {}", at + 1) } else { own.clone() };
        let (mut name, copy) = (base.clone(), copies.entry(base.clone()).or_insert(1));
        while taken.contains(&name) || (name != own && given.contains(&name)) {
            *copy += 1;
            name = format!("{base} ({copy})");
        }
        taken.insert(name.clone());
        name
    };
    header.iter().enumerate().map(name_at).collect()
}

const CUSTOMERS: &str = "customer|cust|client|cliente|user|member|subscriber|account|acct|contact|lead|person|household|policy|employee|patient|donor|kunde|kunden|客户|客戶|用户|用戶|会员|會員|顧客|клиент";
const ID_ENDINGS: &str = "id|uid|uuid|guid|no|nr|num|number|nummer|key|code|ref|#|编号|編號|号|號|番号";

/// Whether the name says that the column tells customers apart, as `customer_id` and `CLIENTNUM` do.
pub fn names_customer(name: &str) -> bool {
    let key = key(name);
    let stems = ID_ENDINGS.split('|').filter_map(|ending| key.strip_suffix(ending));
    let reversed = ["id", "cod", "codigo"].into_iter().filter_map(|start| key.strip_prefix(start));
    listed("id|uid|msno|msisdn|账号|帳號", &key)
        || stems.into_iter().any(|stem| CUSTOMERS.split('|').any(|who| stem.ends_with(who)))
        || reversed.into_iter().any(|rest| listed(CUSTOMERS, rest))
}

/// Whether the name is a bare word for a customer, which may head IDs but also a count or a flag.
pub fn is_customer_word(name: &str) -> bool {
    listed(CUSTOMERS, &key(name))
}

/// Whether the name speaks of the customer, and not of an account, a policy or a member of staff.
pub fn names_buyer(name: &str) -> bool {
    mentions("cust|client|user|member|subscriber|kunde|客户|客戶|用户|用戶|会员|會員|顧客|клиент", &key(name))
}

/// Whether the name is one that programs give to a column of row labels.
pub fn names_row_label(name: &str) -> bool {
    listed("column1|unnamed:0|index|row|rowid|rowno|#|no|nr|sno|srno", &key(name))
}

/// Whether the name says that the values are labels even if they are digits, as `store_id` and `zip` do.
pub fn names_code(name: &str) -> bool {
    let parts = split(name);
    parts.last().is_some_and(|last| listed("id|uid|uuid|guid|key|ref|sku|iban|ssn", last))
        || ends_with_phone(name)
        || parts.iter().any(|part| listed("zip|zipcode|postcode|postal|plz", part))
        || mentions("phonenumber|phoneno|mobilenumber|rownum|编号|編號|序号|手机号|电话号|邮编", &key(name))
}

/// Whether the name ends in a word that may head phone numbers, but also their use, as `minutes_mobile` does.
pub fn ends_with_phone(name: &str) -> bool {
    split(name).last().is_some_and(|last| listed("phone|mobile|tel|telephone", last))
}

/// Whether a name such as `user_num` may mean "how many" as well as "which one".
pub fn may_count(name: &str) -> bool {
    let key = key(name);
    is_customer_word(name) || "no|nr|num|number|#".split('|').any(|ending| key.ends_with(ending))
}

/// Whether the name is of something that has a number, such as a store or an invoice.
pub fn names_thing(name: &str) -> bool {
    const THINGS: &str = "no|nr|num|number|code|serial|store|shop|branch|agent|product|item|region|area|district|city|county|fips|tract|postleitzahl|cp|pin|pincode";
    is_customer_word(name) || split(name).last().is_some_and(|last| listed(THINGS, last))
}

/// Whether the name says that the values measure something.
pub fn names_measure(name: &str) -> bool {
    const MEASURES: &str = "salary|wage|income|amount|amt|price|cost|balance|revenue|spend|spent|sales|value|total|charge|limit|score|points|bytes|usage|seconds|minutes|days|months|tenure|duration|distance|turnover|金额|收入|工资|余额|价格";
    const WORDS: &str = "age|count|pay|fee|fees|sum|avg|mean|arr|mrr|arpu|ltv|clv|gmv|ctc|deposit|deposits|savings|debt|profit|budget|earnings|assets|mileage|calls|sms|kb|mb|gb|usd|eur|gbp|idr|krw|vnd|jpy|inr|gehalt|einkommen|umsatz|betrag|salaire|montant|salario|sueldo|ingresos|importe|monto|saldo|renda|gaji|harga";
    mentions(MEASURES, &key(name)) || split(name).iter().any(|part| listed(WORDS, part))
}

/// Whether the name says that the values are dates.
pub fn names_date(name: &str) -> bool {
    const WORDS: &str = "date|datetime|timestamp|dob|birthday|dt|datum|fecha|joined|created|signup|since|snapshot|period|yearmonth|yyyymm";
    let parts = split(name);
    let worded = parts.iter().any(|part| listed(WORDS, part))
        || parts.last().is_some_and(|last| listed("at|on|month", last));
    (worded || key(name).ends_with("date") || name.contains("日期"))
        && !names_measure(name)
        && !names_code(name)
}

/// Whether the name would suit dates, though not only dates, as `last_order` would.
pub fn hints_at_time(name: &str) -> bool {
    const WORDS: &str = "last|latest|first|next|start|started|end|ended|from|until|time|ts|epoch|unix|day|week|when|seen|login|opened|closed|updated|modified|registered|registration|enrolled|activated|activation|cancelled|canceled|cancellation|renewal|renewed|expiry|expires|expiration|inicio|beginn|eintritt";
    split(name).iter().any(|part| listed(WORDS, part)) || mentions("时间|時間|最近|最后|注册|日付", name)
}
