//! The `since` and `until` of a query.

use std::str::FromStr;

use gomoku_rules::Timestamp;
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

/// An RFC 3339 time, or a date, which stands for its start in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Boundary(pub Timestamp);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is neither a date such as 2026-12-01 nor a time such as 2026-12-01T18:00:00Z")]
pub struct BadBoundary(String);

impl FromStr for Boundary {
    type Err = BadBoundary;

    fn from_str(text: &str) -> Result<Self, BadBoundary> {
        let trimmed = text.trim();
        let time = match trimmed.rsplit_once(' ') {
            // The plus sign of an offset arrives as a space if the client has not escaped it.
            Some((time, offset)) if time.contains(':') => format!("{time}+{offset}"),
            _ if trimmed.contains(':') => trimmed.to_owned(),
            _ => format!("{trimmed}T00:00:00Z"),
        };
        let time =
            OffsetDateTime::parse(&time, &Rfc3339).map_err(|_| BadBoundary(text.to_owned()))?;
        Ok(Self(Timestamp::from_millis(
            time.unix_timestamp() * 1000 + i64::from(time.millisecond()),
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::Boundary;

    #[test]
    fn a_date_or_a_time_with_an_offset_is_read() {
        let millis = |text: &str| text.parse().ok().map(|Boundary(time)| time.millis());
        let midnight = [
            "1970-01-02",
            "1970-01-02T00:00:00Z",
            "1970-01-02T02:00:00+02:00",
            "1970-01-02T02:00:00 02:00",
            "1970-01-01 23:00:00-01:00",
        ];
        for text in midnight {
            assert_eq!(millis(text), Some(86_400_000), "{text}");
        }
        for text in ["", "1970-02-30", "1970-01", "1970-01-02T00:00:00", "1970-01-02T05"] {
            assert_eq!(millis(text), None, "{text}");
        }
    }
}
