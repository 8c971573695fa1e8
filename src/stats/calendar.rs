//! Days, weeks and months, in UTC.

use std::str::FromStr;

use gomoku_rules::Timestamp;
use jiff::{civil::Date, tz::Offset};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Period {
    Day,
    /// As ISO 8601 has it: from Monday, and in the year of its Thursday.
    Week,
    Month,
}

/// A month of one year.
#[derive(Debug, Clone, Copy)]
pub struct Month(Date);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a month such as 2026-12")]
pub struct BadMonth(String);

impl Period {
    /// The name of the one that `time` falls in: `2026-12-25`, `2026-W52` or `2026-12`.
    pub fn name(self, time: Timestamp) -> String {
        let format = match self {
            Self::Day => "%Y-%m-%d",
            Self::Week => "%G-W%V",
            Self::Month => "%Y-%m",
        };
        date(time).strftime(format).to_string()
    }
}

impl Month {
    pub fn of(time: Timestamp) -> Self {
        Self(date(time))
    }

    /// As it is stored: 202612.
    pub fn number(self) -> i64 {
        i64::from(self.0.year()) * 100 + i64::from(self.0.month())
    }
}

impl FromStr for Month {
    type Err = BadMonth;

    fn from_str(text: &str) -> Result<Self, BadMonth> {
        let first_day = format!("{}-01", text.trim());
        match first_day.parse::<Date>() {
            Ok(date) if date.to_string() == first_day => Ok(Self(date)),
            _ => Err(BadMonth(text.to_owned())),
        }
    }
}

fn date(time: Timestamp) -> Date {
    let time = jiff::Timestamp::from_millisecond(time.millis()).unwrap_or_default();
    Offset::UTC.to_datetime(time).date()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_can_belong_to_the_year_before() {
        let new_year = Timestamp::from_millis(1_798_761_600_000);
        let names = [Period::Day, Period::Week, Period::Month].map(|period| period.name(new_year));
        assert_eq!(names, ["2027-01-01", "2026-W53", "2027-01"]);
    }

    #[test]
    fn only_a_year_and_a_month_make_a_month() {
        let number = |text: &str| text.parse().ok().map(Month::number);
        assert_eq!(number(" 2026-02"), Some(202_602));
        for text in ["", "2026", "26-12", "2026-2", "2026-13", "2026-12-01", "2026-12-01T00:00"] {
            assert_eq!(number(text), None, "{text}");
        }
    }
}
