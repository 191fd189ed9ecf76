//! What a column's stored values mean, and their text.

use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::schema::types::ColumnDescriptor;

use crate::cells::dates;
use crate::read::workbook::{clock, stored_number};

/// The logical type of a column, as far as it changes the text.
#[derive(Clone, Copy)]
pub enum Meaning {
    Plain,
    Unsigned,
    /// With this many decimal places.
    Decimal(usize),
    /// Days since 1970.
    Date,
    /// Since 1970, in ticks of which a second has this many.
    Timestamp(i64),
    /// A time of day or a duration, in such ticks.
    Clock(i64),
    Uuid,
    HalfFloat,
}

impl Meaning {
    pub fn of(leaf: &ColumnDescriptor) -> Self {
        let ticks = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => 1_000_000_000,
        };
        // Older writers give only a converted type, and the crate derives that from any logical type that has one.
        match (leaf.logical_type_ref(), leaf.converted_type()) {
            (Some(LogicalType::Timestamp(stamp)), _) => Self::Timestamp(ticks(&stamp.unit)),
            (Some(LogicalType::Time(time)), _) => Self::Clock(ticks(&time.unit)),
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (Some(LogicalType::Float16), _) => Self::HalfFloat,
            (_, ConvertedType::DATE) => Self::Date,
            (_, ConvertedType::DECIMAL) => Self::Decimal(leaf.type_scale().clamp(0, 76) as usize),
            (_, ConvertedType::TIMESTAMP_MILLIS) => Self::Timestamp(1000),
            (_, ConvertedType::TIMESTAMP_MICROS) => Self::Timestamp(1_000_000),
            (_, ConvertedType::TIME_MILLIS) => Self::Clock(1000),
            (_, ConvertedType::TIME_MICROS) => Self::Clock(1_000_000),
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Self::Unsigned,
            _ => Self::Plain,
        }
    }

    /// Of a NumPy type such as `timedelta64[ns]`; none unless it is a duration.
    pub fn of_numpy(name: &str) -> Option<Self> {
        let unit = name.strip_prefix("timedelta64[")?.strip_suffix(']')?;
        let place = ["s", "ms", "us", "ns"].iter().position(|known| *known == unit)?;
        Some(Self::Clock(1000i64.pow(place as u32)))
    }

    /// The text of a value of 32 bits.
    pub fn of_short(self, value: i32) -> String {
        self.of_long(if let Self::Unsigned = self { (value as u32).into() } else { value.into() })
    }

    /// The text of a value of 64 bits.
    pub fn of_long(self, value: i64) -> String {
        match self {
            Self::Unsigned => (value as u64).to_string(),
            Self::Decimal(places) => decimal(value.into(), places),
            Self::Date => day(value as f64),
            Self::Timestamp(ticks) => day(value.div_euclid(ticks) as f64 / 86_400.0),
            Self::Clock(ticks) => clock(value as f64 / ticks as f64),
            _ => value.to_string(),
        }
    }

    /// The text of a run of bytes.
    pub fn of_bytes(self, bytes: &[u8]) -> String {
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
        match (self, bytes) {
            (Self::Decimal(places), [first, rest @ ..]) => decimal(
                rest.iter().fold(i128::from(*first as i8), |high, &low| high << 8 | i128::from(low)),
                places,
            ),
            (Self::HalfFloat, &[low, high]) => stored_number(half::f16::from_le_bytes([low, high]).to_f32()),
            (Self::Uuid, _) if bytes.len() == 16 => {
                [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&bytes[part])).join("-")
            }
            _ => str::from_utf8(bytes).map_or_else(|_| hex(bytes), String::from),
        }
    }
}

/// A date outside the calendar stands for none.
fn day(day: f64) -> String {
    const YEARS_1_TO_9999: std::ops::Range<f64> = -719_162.0..2_932_897.0;
    if YEARS_1_TO_9999.contains(&day) { dates::iso(day) } else { String::new() }
}

fn decimal(unscaled: i128, places: usize) -> String {
    match places {
        // It may be an ID, of more digits than a float has.
        0 => unscaled.to_string(),
        _ => format!("{unscaled}e-{places}").parse::<f64>().map(stored_number).unwrap_or_default(),
    }
}
