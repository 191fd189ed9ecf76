//! The date of the training data, from the columns that pile up against it.

use super::calendar::{Calendar, Clock, LONGEST_GAP, SAME_WEEK_DAYS, USUAL_WAIT_DAYS, Voice};
use super::days::Days;
use super::meaning::Meaning;
use crate::base::problem::Problem;
use crate::cells::words::{listed, mentions};
use crate::cells::{Notation, names};

/// Dates that come this much more thickly near their edge than in their middle are recent activity.
const PILED: f64 = 1.4;
/// With less than this they fade out, and their last one says little.
const WALLED: f64 = 0.65;
/// Birth dates have their quartiles further apart than this.
const LIFELONG_DAYS: f64 = 8.0 * 365.0;
/// The share by which a wrong date may move the probabilities.
const HARMLESS_CHANGE: f64 = 0.05;
/// A model that never learns the date is further out each month, so it must bear an error of this many days.
const MODEL_LIFE_DAYS: f64 = 180.0;

/// A column of dates in the training data.
pub struct Witness {
    /// Its name.
    pub name: String,
    /// How it is written.
    pub notation: Notation,
    /// Its dates.
    pub days: Days,
    /// Whether it gives each row its own date.
    pub is_snapshot: bool,
    /// Whether the model reads it, so that every new file has it.
    pub is_used: bool,
    /// How far the hit rate ranges along it, as a multiple of the usual rate; 0 if it is not used or says nothing.
    pub sway: f64,
}

impl Witness {
    /// The error in the date that would move the probabilities by [`HARMLESS_CHANGE`] of the usual rate. A day's error
    /// moves that day's customers across the whole sway, and half of all customers lie within the spread.
    fn slack_days(&self) -> f64 {
        (HARMLESS_CHANGE * 2.0 * self.days.spread().max(1.0) / self.sway).min(LIFELONG_DAYS)
    }
}

/// What the dates of the training data show.
pub struct Dating {
    /// The date of the data; none if it was not given and cannot be told.
    pub day: Option<f64>,
    /// The column that told it, or that needs it.
    pub column: Option<String>,
    /// How to tell a later file's.
    pub calendar: Calendar,
    /// The question to ask, if the date cannot be told and matters.
    pub doubt: Option<Problem>,
}

/// What a column's name and shape say that it is. The better evidence comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nature {
    /// The date of the export, or of a snapshot.
    Stamp,
    /// Named for the last time that something happened, and so never ahead of the date.
    Latest,
    /// Named for something that has happened, though some may be booked ahead, as starts and payments are.
    Past,
    /// Unnamed, and thickest at its edge.
    Piled,
    /// Unnamed, and even up to its edge, as both sign-ups and expiries are.
    Walled,
    /// Births, expiries, and whatever fades out.
    Other,
}

struct Testimony<'a> {
    witness: &'a Witness,
    nature: Nature,
    edge: f64,
    daily_share: f64,
}

impl Dating {
    /// Weighs the `witnesses`, unless the date is `given`.
    pub fn of(witnesses: &[Witness], given: Option<f64>) -> Self {
        let testimonies: Vec<_> = witnesses.iter().map(Testimony::of).collect();
        let narrowest =
            testimonies.iter().min_by(|a, b| a.witness.slack_days().total_cmp(&b.witness.slack_days()));
        let slack_days = narrowest.map_or(LIFELONG_DAYS, |one| one.witness.slack_days());
        let mut calendar = Calendar { clocks: Vec::new(), slack_days };

        let speaker = speaker(&testimonies, calendar.matters()).filter(|_| given.is_none());
        let day = given.or(speaker.map(|one| one.edge));
        calendar.clocks = day.map(|day| clocks(&testimonies, day)).unwrap_or_default();
        let doubted = narrowest.filter(|_| day.is_none() && slack_days < MODEL_LIFE_DAYS);
        Self {
            day,
            column: speaker.or(doubted).map(|one| one.witness.name.clone()),
            doubt: doubted.map(|one| one.clock(Voice::Silent).cannot_tell("asOf")),
            calendar,
        }
    }
}

/// The column whose edge is the date of the data. Where the date `matters`, only sure evidence will do.
fn speaker<'a>(testimonies: &'a [Testimony<'a>], matters: bool) -> Option<&'a Testimony<'a>> {
    let of_nature = |nature| testimonies.iter().filter(move |one| one.nature == nature);
    let thickest_pile = of_nature(Nature::Piled).max_by(|a, b| a.daily_share.total_cmp(&b.daily_share));
    if let Some(stamp) = last_to_end(of_nature(Nature::Stamp)) {
        return Some(stamp);
    }
    let activity = of_nature(Nature::Latest).filter(|one| one.witness.days.is_daily_up_to(one.edge));
    if let Some(activity) = last_to_end(activity) {
        return Some(activity);
    }
    let named = || of_nature(Nature::Latest).chain(of_nature(Nature::Past));
    if let Some(past) = last_to_end(named()) {
        // A pile after the last sign-up may be activity since a cohort closed, or the contracts of a growing business.
        let later = thickest_pile.filter(|pile| !past.ends_near(pile.edge) && pile.edge > past.edge);
        let is_activity = named().any(|one| one.witness.days.piling() >= PILED);
        return (later.is_none() || is_activity || !matters).then_some(past);
    }
    // Sign-ups end where other activity does, or where the expiries begin.
    let is_confirmed = |wall: &&Testimony| {
        let mut others = testimonies.iter().filter(|other| other.witness.name != wall.witness.name);
        others.any(|other| {
            wall.ends_near(other.edge)
                || (0.0..USUAL_WAIT_DAYS).contains(&(other.witness.days.quantile(0.01) - wall.edge))
        })
    };
    let earliest_wall =
        || of_nature(Nature::Walled).min_by(|a, b| a.edge.total_cmp(&b.edge)).filter(|_| !matters);
    thickest_pile.or_else(|| of_nature(Nature::Walled).find(is_confirmed)).or_else(earliest_wall)
}

fn last_to_end<'a>(testimonies: impl Iterator<Item = &'a Testimony<'a>>) -> Option<&'a Testimony<'a>> {
    testimonies.max_by(|a, b| a.edge.total_cmp(&b.edge))
}

/// The columns that will tell a new file's date: the best that the model reads, after any other that says more.
fn clocks(testimonies: &[Testimony], day: f64) -> Vec<Clock> {
    let voice_of = |one: &Testimony| match one.nature {
        Nature::Stamp => Voice::States,
        Nature::Latest | Nature::Past => Voice::Follows,
        Nature::Piled | Nature::Walled if one.ends_near(day) => Voice::Follows,
        _ => Voice::Silent,
    };
    let mut ranked: Vec<_> = testimonies.iter().collect();
    // A column that stopped long before the date, such as a closed cohort's sign-ups, will not move with it.
    let rank = |one: &Testimony| (voice_of(one), !one.ends_near(day));
    ranked.sort_by(|a, b| rank(a).cmp(&rank(b)).then(b.daily_share.total_cmp(&a.daily_share)));
    let best_used = ranked.iter().find(|one| one.witness.is_used);
    let says_more = |one: &Testimony| best_used.is_some_and(|used| voice_of(one) < voice_of(used));
    let better = ranked.first().filter(|first| says_more(first));
    better.into_iter().chain(best_used).map(|one| one.clock(voice_of(one))).collect()
}

impl<'a> Testimony<'a> {
    fn of(witness: &'a Witness) -> Self {
        let nature = nature_of(witness);
        let daily_share = witness.days.daily_share();
        let edge =
            if nature == Nature::Stamp { witness.days.quantile(1.0) } else { witness.days.edge(daily_share) };
        // Dates count for a stamp's edge however far apart they are.
        Self { witness, nature, edge, daily_share: if nature == Nature::Stamp { 0.0 } else { daily_share } }
    }

    /// Whether its edge is as near `day` as chance allows.
    fn ends_near(&self, day: f64) -> bool {
        let by_chance = LONGEST_GAP / (self.witness.days.daily_share() * self.witness.days.rows());
        (day - self.edge).abs() <= SAME_WEEK_DAYS.max(by_chance)
    }

    fn clock(&self, voice: Voice) -> Clock {
        let Witness { name, notation, .. } = self.witness;
        Clock {
            column: name.clone(),
            notation: *notation,
            voice,
            edge: self.edge,
            daily_share: self.daily_share,
        }
    }
}

fn nature_of(Witness { name, days, is_snapshot, .. }: &Witness) -> Nature {
    const STAMPS: &str = "asof|asat|export|extract|snapshot|report|today|rundate|loaddate|datadate|refdate|referencedate|stichtag|导出|统计|数据日期|截至|基準日";
    const BARE: &str = "date|day|month|period|datetime|timestamp|datum|fecha|日期";
    const BIRTHS: &str = "birth|dob|geburt|nacim|nascim|naissance|出生|生日|生年月日|рожден";
    const LATEST: &str =
        "last|latest|recent|previous|prev|letzte|letzter|ultimo|último|ultima|última|dernier|dernière";
    const FUTURE: &str = "end|ends|until|till|to|next|due|valid|fin|ende|deadline|scheduled|planned";
    const PAST: &str = "sign|join|creat|start|since|regist|open|enrol|activ|acqui|first|order|purchas|login|logon|visit|seen|updat|modif|payment|contact|hire|alta|inicio|beginn|eintritt|注册|注冊|入网|开户|加入|入会|登录|登録|购买|消费";
    let (key, parts) = (names::key(name), names::split(name));
    let has_word = |list| parts.iter().any(|word| listed(list, word));
    let is_one_day = days.quantile(0.0) == days.quantile(1.0);
    let is_future = has_word(FUTURE)
        || mentions("expir|renew|matur|enddate|ablauf|vencim|到期|有效期|截止|満了", &key)
        || Meaning::of_name(name) == Some(Meaning::Leaves);
    match days.piling() {
        _ if *is_snapshot || (is_one_day && (mentions(STAMPS, &key) || listed(BARE, &key))) => Nature::Stamp,
        _ if is_one_day || mentions(BIRTHS, &key) => Nature::Other,
        _ if has_word(LATEST) || mentions("最后|最近|上次|最終|последн", &key) || key.starts_with("last") => {
            Nature::Latest
        }
        _ if is_future => Nature::Other,
        _ if mentions(PAST, &key) || listed(BARE, &key) => Nature::Past,
        _ if days.spread() > LIFELONG_DAYS => Nature::Other,
        PILED.. => Nature::Piled,
        WALLED.. => Nature::Walled,
        _ => Nature::Other,
    }
}
