//! Days, weeks and months, in UTC.

use std::str::FromStr;

use gomoku_rules::Timestamp;
use time::{Date, OffsetDateTime, format_description::well_known::Rfc3339};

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
        let date = date(time);
        match self {
            Self::Day => date.to_string(),
            Self::Week => {
                let (year, week, _) = date.to_iso_week_date();
                format!("{year:04}-W{week:02}")
            }
            Self::Month => format!("{:04}-{:02}", date.year(), u8::from(date.month())),
        }
    }
}

impl Month {
    pub fn of(time: Timestamp) -> Self {
        Self(date(time))
    }

    /// As it is stored: 202612.
    pub fn number(self) -> i64 {
        i64::from(self.0.year()) * 100 + i64::from(u8::from(self.0.month()))
    }
}

impl FromStr for Month {
    type Err = BadMonth;

    fn from_str(text: &str) -> Result<Self, BadMonth> {
        let start = OffsetDateTime::parse(&format!("{}-01T00:00:00Z", text.trim()), &Rfc3339);
        start.map(|start| Self(start.date())).map_err(|_| BadMonth(text.to_owned()))
    }
}

fn date(time: Timestamp) -> Date {
    let time = OffsetDateTime::from_unix_timestamp(time.millis().div_euclid(1000));
    time.unwrap_or(OffsetDateTime::UNIX_EPOCH).date()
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
