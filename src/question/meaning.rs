//! What the words of an outcome's name or value say happened to the customer.

use crate::cells::{names, words};

/// What a name or a value says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// "Churned", "not renewed".
    Leaves,
    /// "Active", "retained".
    Stays,
    /// "Converted", "won".
    Buys,
    /// "Declined", "no purchase".
    Declines,
    /// "Subscribed", "member": staying where most have it, and buying where few do.
    Holds,
    /// "Non-member".
    Lacks,
    /// A bare yes, which means whatever the column's name does.
    Yes,
    /// A bare no.
    No,
}

/// The starts of words; one that ends in a full stop is a whole word. The first list that fits counts.
const STEMS: [(Meaning, &str); 8] = [
    (Meaning::Buys, "won.|activat|reactivat"),
    (
        Meaning::Leaves,
        "churn|attrit|cancel|left.|leave|leaving|exit|lost.|lapse|closed|terminat|inactiv|inactif|inaktiv|inativ|\
         deactiv|expired|dormant|default|gone.|quit.|unsubscrib|disconnect|dropout|dropped|former|suspend|delet|\
         ended|departed|withdr|resign|defect|baja.|abandon|gekündigt|kündig|résili|resili|disdett|opgezegd|\
         流失|退订|解約|解约|离网|退会|注销|销户|取消|이탈|해지|ушел|ушёл|отток",
    ),
    (Meaning::Declines, "fail|declin|reject|refus|disqualif|ignored|拒绝|失败"),
    (
        Meaning::Stays,
        "stay|still.|retain|retention|renew|exist|activ.|active|activo|activa|actif|ativo|ativa|aktiv|current|loyal|remain|\
         kept.|continu|alive|live.|joined|留存|在网|正常|活跃|续费|续约|継続|активн",
    ),
    (
        Meaning::Buys,
        "bought|buy|purchas|conver|respon|success|accept|click|ordered|upgrad|redeem|donat|sold.|compr|\
         购买|付费|响应|转化|購入",
    ),
    (Meaning::Holds, "subscrib|member|paying|paid.|enrolled|insured"),
    (Meaning::Yes, "positive"),
    (Meaning::No, "negative"),
];
const NEGATIONS: &str = "no|not|non|never|didn|didnt|nicht|kein|sin|sem|não|nao|pas|не|ex";
const NEGATING_PREFIXES: [&str; 5] = ["non", "not", "no", "un", "didnot"];
/// What is run together with the telling word in names such as `isactive`.
const AUXILIARIES: [&str; 7] = ["is", "has", "was", "did", "will", "customer", "user"];

impl Meaning {
    /// What `text` says, if anything.
    pub fn of(text: &str) -> Option<Self> {
        if let Some(is_yes) = words::yes_no(text) {
            return Some(if is_yes { Self::Yes } else { Self::No });
        }
        let parts = names::split(text);
        // "Churn or not" is not negated: only what stands before the telling word counts.
        let is_negated = |before: usize| {
            parts[..before].iter().any(|word| words::listed(NEGATIONS, word))
                || parts.iter().any(|word| word.contains(['未', '不', '非', '没']))
        };
        let told = STEMS.iter().find_map(|&(meaning, stems)| {
            let (at, has_negating_prefix) =
                parts.iter().enumerate().find_map(|(at, word)| Some((at, find_stem(stems, word)?)))?;
            Some(if has_negating_prefix || is_negated(at) { meaning.opposite() } else { meaning })
        });
        told.or_else(|| (parts.len() > 1 && is_negated(1) || is_negated(0)).then_some(Self::No))
    }

    /// What a column's name says that a yes in it means.
    pub fn of_name(name: &str) -> Option<Self> {
        Self::of(name)
            .filter(|meaning| matches!(meaning, Self::Leaves | Self::Stays | Self::Buys | Self::Holds))
    }

    /// What `value` says in a column whose name says `named`.
    pub fn of_value(value: &str, named: Option<Self>) -> Option<Self> {
        match (Self::of(value)?, named) {
            (Self::Yes, Some(named)) => Some(named),
            (Self::No, Some(named)) => Some(named.opposite()),
            (Self::Holds, Some(Self::Leaves | Self::Stays)) => Some(Self::Stays),
            (Self::Lacks, Some(Self::Leaves | Self::Stays)) => Some(Self::Leaves),
            (own, _) => Some(own),
        }
    }

    /// What the other customers did.
    pub fn opposite(self) -> Self {
        match self {
            Self::Leaves => Self::Stays,
            Self::Stays => Self::Leaves,
            Self::Buys => Self::Declines,
            Self::Declines => Self::Buys,
            Self::Holds => Self::Lacks,
            Self::Lacks => Self::Holds,
            Self::Yes => Self::No,
            Self::No => Self::Yes,
        }
    }
}

/// If `word` has one of `stems`: whether a prefix negates it.
fn find_stem(stems: &str, word: &str) -> Option<bool> {
    let has_stem = |word: &str| {
        stems.split('|').any(|stem| match stem.strip_suffix('.') {
            Some(whole) => word == whole,
            // Chinese, Japanese and Korean names have no spaces to split at.
            None if stem.starts_with(|c| c >= '\u{3000}') => word.contains(stem),
            None => word.starts_with(stem),
        })
    };
    let has_stem_after =
        |prefixes: &[&str]| prefixes.iter().filter_map(|prefix| word.strip_prefix(prefix)).any(has_stem);
    if has_stem(word) || has_stem_after(&AUXILIARIES) {
        return Some(false);
    }
    has_stem_after(&NEGATING_PREFIXES).then_some(true)
}

/// Whether the name is that of a model's output, as `Churn Score` and `propensity` are. `outcome` is the outcome's name.
pub fn names_prediction(name: &str, outcome: &str) -> bool {
    let key = names::key(name);
    let is_about_outcome = matches!(Meaning::of_name(name), Some(Meaning::Leaves | Meaning::Buys))
        || words::mentions("retention|renewal", &key)
        || (outcome.len() > 3 && key.contains(&names::key(outcome)));
    let is_score = words::mentions("score|proba|risk|likel|forecast|model|decile|评分|概率|风险|得分", &key)
        || names::split(name).iter().any(|word| words::listed("p|prob|pred|hat", word));
    (is_about_outcome && is_score) || words::mentions("propensity|predict|预测", &key)
}

/// Whether the name is that of why something happened, as `lost_reason` and `Churn Category` are.
pub fn names_reason(name: &str) -> bool {
    let key = names::key(name);
    words::mentions("reason|cause|motiv|grund|原因|理由|причин", &key)
        || (Meaning::of_name(name).is_some() && words::mentions("category|comment|note|channel|类别", &key))
}
